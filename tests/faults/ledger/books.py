"""Writers that make only balanced transactions, and a reader that checks every read.

Writers take turns for the last moment before a commit, and note what each table's query then gives.
So every state that the sources ever had is known, and a read must equal one of them.
"""

import threading
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import psycopg2

from tests.processes import wait_until

ACCOUNTS, BRANCHES = 20, 4
BATCH_SIZE = 200
LEGS = """(
    SELECT leg.*, branch_id, name FROM ledger_leg AS leg
    JOIN ledger_account AS account ON account.id = account_id
    JOIN ledger_branch AS branch ON branch.id = branch_id
) AS legs"""
GOOD = f"{LEGS} WHERE divisor = 1"
# For each table: what is read of it, and the queries that may define that.
TABLES = {
    "flatleg": ("leg_id, branch, amount", f"SELECT id, name, amount FROM {GOOD}"),
    "balance": (
        "account_id, amount",
        "SELECT id, (SELECT sum(amount) FROM ledger_leg WHERE account_id = a.id)"
        " FROM ledger_account AS a",
    ),
    "byaccount": (
        "account, amount, largest",
        f"SELECT account_id, sum(amount), max(amount) FROM {GOOD} GROUP BY 1",
    ),
    "bybranch": (
        "branch, amount, days",
        f"SELECT name, sum(amount), count(DISTINCT day) FROM {LEGS} GROUP BY 1",
    ),
    "regrouped": (
        "key, amount",
        "SELECT day, sum(amount) FROM ledger_leg GROUP BY 1",
        "SELECT account_id, sum(amount) FROM ledger_leg GROUP BY 1",
    ),
    "rollup": ("branch, amount", f"SELECT name, sum(amount) FROM {GOOD} GROUP BY 1"),
    "sides": (
        "in_credit, amount",
        f"SELECT s > 0, sum(s) FROM (SELECT sum(amount) AS s FROM {GOOD} GROUP BY account_id) AS a"
        " GROUP BY 1",
    ),
    "statement": (
        "leg_id, balance, previous",
        f"SELECT id, sum(amount) OVER w, lag(amount) OVER w FROM {LEGS}"
        " WINDOW w AS (PARTITION BY branch_id ORDER BY day, id)",
    ),
    "richest": (
        "account, behind",
        f"""SELECT account_id, behind FROM (
          SELECT account_id, max(sum(amount)) OVER () - sum(amount) AS behind,
            rank() OVER (ORDER BY sum(amount) DESC) FROM {GOOD} GROUP BY 1
        ) AS ranked WHERE rank <= 9""",
    ),
    "multiple": (
        "account_id, position, amount",
        "SELECT id, n, n * (SELECT sum(amount) FROM ledger_leg WHERE account_id = a.id)"
        " FROM ledger_account AS a, generate_series(1, branch_id) AS n",
    ),
    "diamond": (
        "branch_id, direct, rolled_up",
        "SELECT id, s, s FROM ledger_branch LEFT JOIN"
        f" (SELECT branch_id AS id, sum(amount) AS s FROM {LEGS} GROUP BY 1) AS a USING (id)",
    ),
}
OPEN = f"""
    INSERT INTO ledger_branch (name) SELECT 'Branch ' || n FROM generate_series(1, {BRANCHES}) AS n;
    INSERT INTO ledger_account (branch_id)
    SELECT 1 + n % {BRANCHES} FROM generate_series(1, {ACCOUNTS}) AS n;
    CREATE SEQUENCE transfers
"""


def fingerprint(query):
    return f"(SELECT sum(hashtextextended(r::text, 0)) FROM ({query}) AS r)"


def transfers(dice, count):
    """One statement that inserts so many pairs of legs."""
    return f"""
        INSERT INTO ledger_leg (transfer, account_id, amount, day)
        SELECT transfer, 1 + abs(hashint8(n * side)) % {ACCOUNTS}, side * (1 + n % 997), n % 9
        FROM (
          SELECT nextval('transfers') AS transfer, n + {dice.randrange(10**6)} AS n
          FROM generate_series(1, {count}) AS n
        ) AS made, unnest(ARRAY[1, -1]) AS side
    """


def some_transfer(dice):
    place = f"OFFSET {dice.randrange(100)} LIMIT 1"
    return f"(SELECT transfer FROM ledger_leg WHERE divisor = 1 ORDER BY id DESC {place})"


def leg_by_leg(dice, count):
    amounts = [dice.randint(1, 500) for _ in range(count - 1)]
    return [
        "SELECT nextval('transfers')",
        *(
            "INSERT INTO ledger_leg (transfer, account_id, amount, day)"
            f" VALUES (currval('transfers'), {dice.randint(1, ACCOUNTS)}, {amount}, {amount % 9})"
            for amount in [*amounts, -sum(amounts)]
        ),
    ]


def ordinary(dice):
    """The statements of a transaction that changes fewer than BATCH_SIZE legs."""
    account, one = dice.randint(1, ACCOUNTS), f"WHERE transfer = {some_transfer(dice)}"
    return dice.choice(
        [
            *[leg_by_leg(dice, dice.randint(2, 4))] * 4,
            *[[f"UPDATE ledger_leg SET amount = -amount {one}"]] * 2,
            # This undoes itself, often before a worker has come to it.
            *[["UPDATE ledger_leg SET amount = -amount WHERE transfer = 1"]] * 2,
            [f"UPDATE ledger_leg SET account_id = 1 + (account_id + id) % {ACCOUNTS} {one}"],
            *[[f"DELETE FROM ledger_leg {one}"]] * 3,
            [
                f"UPDATE ledger_account SET branch_id = 1 + branch_id % {BRANCHES}"
                f" WHERE id = {account}"
                f" AND (SELECT count(*) FROM ledger_leg WHERE account_id = {account}) < 100"
            ],
        ]
    )


def payroll(dice):
    return dice.choice([leg_by_leg(dice, 151), [transfers(dice, 75)]])


def bad_leg(dice):
    return [
        "INSERT INTO ledger_leg (transfer, account_id, amount, day, divisor)"
        f" VALUES (0, {dice.randint(1, ACCOUNTS)}, 0, 0, 0)"
    ]


def bulk(dice):
    return dice.choice(
        [
            [transfers(dice, 600), "DELETE FROM ledger_leg WHERE transfer % 3 = 2"],
            ["UPDATE ledger_leg SET amount = -amount WHERE divisor = 1"],
            ["UPDATE ledger_branch SET name = name || '+' WHERE id < 4"],
            [f"UPDATE ledger_account SET branch_id = 1 + (branch_id + id) % {BRANCHES}"],
        ]
    )


class Books:
    def __init__(self, project, seed, expected_errors=()):
        self.project, self.seed, self.dice = project, seed, Random(seed)
        self.expected_errors = expected_errors
        self.states = defaultdict(set)  # For each table, the fingerprints that have been true.
        self.seen, self.wrong = defaultdict(set), defaultdict(int)
        self.checked, self.stopping = set(TABLES), threading.Event()
        self.commit([OPEN, transfers(self.dice, 300)])

    def commit(self, statements):
        defined = [(table, query) for table, (_, *queries) in TABLES.items() for query in queries]
        while True:
            with (
                suppress(psycopg2.errors.DeadlockDetected, *self.expected_errors),
                self.project.transaction() as run,
            ):
                for statement in statements:
                    run(statement)
                run("SET CONSTRAINTS ALL IMMEDIATE; SELECT pg_advisory_xact_lock(1)")
                [found] = run(f"SELECT {', '.join(fingerprint(query) for _, query in defined)}")
                for (table, _), state in zip(defined, found, strict=True):
                    self.states[table].add(state)
                return
            self.stopping.wait(0.05)

    def write(self, number):
        dice = Random(f"{self.seed} {number}")
        while not self.stopping.wait(0.01):
            self.commit(ordinary(dice))

    def look(self):
        stored = (f"SELECT {read} FROM ledger_{table}" for table, (read, *_) in TABLES.items())
        [found] = self.project.query(f"SELECT {', '.join(map(fingerprint, stored))}")
        return dict(zip(TABLES, found, strict=True))

    def read(self):
        while not self.stopping.wait(0.002):
            with suppress(*self.expected_errors):
                for table, state in self.look().items():
                    self.seen[table].add(state)
                    if state not in self.states[table] and table in self.checked:
                        self.wrong[table] += 1

    def __enter__(self):
        """Three writers that never pause, and the reader."""
        self.stopping.clear()
        self.pool = ThreadPoolExecutor(4)
        writers = [self.pool.submit(self.write, number) for number in range(3)]
        self.threads = [*writers, self.pool.submit(self.read)]
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self.pool.shutdown()
        for thread in self.threads:
            thread.result()

    def see_every_table_move(self, times=3):
        goals = {table: len(self.seen[table]) + times for table in TABLES}
        try:
            wait_until(lambda: all(len(self.seen[each]) >= goals[each] for each in goals), 90)
        except AssertionError:
            still = [each for each in goals if len(self.seen[each]) < goals[each]]
            raise AssertionError(f"These tables stand still: {still}") from None

    def assert_no_read_was_wrong(self, during):
        assert not self.wrong, f"{during}: reads of states that never were: {dict(self.wrong)}"

    def assert_final(self):
        """Once all has settled, the tables show the last state."""
        for table, state in self.look().items():
            queries = ", ".join(map(fingerprint, TABLES[table][1:]))
            assert state in self.project.query(f"SELECT {queries}")[0], table
