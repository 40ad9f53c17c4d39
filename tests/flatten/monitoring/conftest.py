from tests.flatten.admin.conftest import *  # noqa: F403
