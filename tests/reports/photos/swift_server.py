"""Runs OpenStack Swift with its S3 interface, in one process: DIRECTORY PORT.

It is run by Debian's own Python, for which Swift is packaged, and not by the tests'.
"""

import logging
import sys
from pathlib import Path

import eventlet
import eventlet.wsgi
from swift.common import utils

utils.eventlet_monkey_patch()
utils.HASH_PATH_SUFFIX = b"tests"
utils.ThreadSafeSysLogHandler = lambda **_: logging.StreamHandler()  # and not to the system's log

from swift.common.memcached import MemcacheRing  # noqa: E402
from swift.common.ring import RingBuilder  # noqa: E402
from swift.common.wsgi import SwiftHttpProtocol, loadapp  # noqa: E402

HOST, HOME, PORT = "127.0.0.1", Path(sys.argv[1]), int(sys.argv[2])
PROXY = f"""
[pipeline:main]
pipeline = s3api tempauth proxy-server
[app:proxy-server]
use = egg:swift#proxy
account_autocreate = true
[filter:s3api]
use = egg:swift#s3api
location = eu-north-1
allow_multipart_uploads = false
[filter:tempauth]
use = egg:swift#tempauth
user_team_site = {(HOME / "password").read_text()} .admin
"""


def app(kind, text):
    path = HOME / f"{kind}.conf"
    path.write_text(f"[DEFAULT]\nswift_dir = {HOME}\ndevices = {HOME}\nmount_check = false\n{text}")
    return loadapp(str(path))


(HOME / "disk").mkdir(exist_ok=True)
for kind in ("account", "container", "object"):
    listener = eventlet.listen((HOST, 0))
    ring = RingBuilder(part_power=1, replicas=1, min_part_hours=0)
    place = {"region": 0, "zone": 0, "weight": 1, "device": "disk"}
    ring.add_dev({**place, "ip": HOST, "port": listener.getsockname()[1]})
    ring.rebalance()
    ring.get_ring().save(str(HOME / f"{kind}.ring.gz"))
    text = f"[pipeline:main]\npipeline = it\n[app:it]\nuse = egg:swift#{kind}\n"
    eventlet.spawn(eventlet.wsgi.server, listener, app(kind, text), protocol=SwiftHttpProtocol)

proxy = app("proxy", PROXY)
cache = {"swift.cache": MemcacheRing([])}  # It insists on a cache. This one has no servers.
eventlet.wsgi.server(
    eventlet.listen((HOST, PORT)), proxy, environ=cache, protocol=SwiftHttpProtocol
)
