"""The web pages under load, on loopback, with the server in a process of its own.

python -m benchmarks.web ../shared/peers/rexams/quiz.toml
"""

import argparse
import json
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

import slopewise
from benchmarks.speed import typed_answer
from slopewise.grader.online import OnlineStore
from tests.server import put_online, running

STUDENTS, WINDOW_SECONDS, CLIENTS = 300, 10, 8
AS_THE_PAGE_SENDS = {"Content-Type": "application/x-www-form-urlencoded", "Slopewise-Fragment": "1"}


def connect(server):
    return closing(HTTPConnection(urlsplit(server.address).netloc))


def timed(connection, path, body=None, headers=None):
    """Milliseconds, and the response."""
    started = time.perf_counter()
    connection.request("POST" if body else "GET", path, body, AS_THE_PAGE_SENDS if body else headers or {})
    response = connection.getresponse()
    response.read()
    assert response.status < 400, (path, response.status)
    return 1000 * (time.perf_counter() - started), response


def stored_tries(folder):
    with closing(OnlineStore(folder)) as store:
        return sum(len(tries) for work in store.work().values() for tries in work.tries.values())


def rush(server, submissions, rng):
    def submit(submission, moment):
        time.sleep(max(0, moment - time.monotonic()))
        with connect(server) as connection:
            return timed(connection, *submission)[0]

    moments = [time.monotonic() + 0.5 + rng.uniform(0, WINDOW_SECONDS) for _ in submissions]
    with ThreadPoolExecutor(len(submissions)) as pool:
        return list(pool.map(submit, submissions, moments))


def sustained(server, submissions):
    def submit_all(some):
        with connect(server) as connection:
            return [timed(connection, *each)[0] for each in some]

    started = time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as pool:
        times = [
            each
            for some in pool.map(submit_all, (submissions[i::CLIENTS] for i in range(CLIENTS)))
            for each in some
        ]
    return len(submissions) / (time.monotonic() - started), times


def time_pages(server, access):
    with connect(server) as connection:
        cookie = {"Cookie": timed(connection, urlsplit(server.teacher).path)[1].getheader("Set-Cookie")}
        tabs = (
            "",
            "/online",
            "/answers",
            "/key-in",
            "/report",
            "/review",
            "/marks",
            f"/students/{access.code}",
        )
        paths = ["/", f"/s/{access.link}", "/practice", "/practice/finding-the-line", "/practice/intervals/1"]
        paths += [
            "/teacher",
            "/teacher/new",
            "/teacher/bank/slope-test",
            *(f"/teacher/a/-{each}" for each in tabs),
        ]
        print("| page | first, ms | then, ms |\n|---|--:|--:|")
        for path in paths:
            first, *later = (timed(connection, path, headers=cookie)[0] for _ in range(6))
            print(f"| {path.replace(access.link, 'LINK')} | {first:.0f} | {median(later):.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quiz", type=Path)
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        folder = slopewise.generate(
            parser.parse_args().quiz, Path(scratch) / "week", sheets=STUDENTS, formats="none"
        ).folder
        sheets = json.loads(slopewise.export(folder, "json", Path(scratch) / "all.json").read_bytes())[
            "sheets"
        ]
        access = put_online(folder, mode="homework")
        # For each problem, every student's first try.
        rounds = [
            [
                (
                    f"/s/{own.link}/{number}",
                    urlencode({"tries_used": 0} | {p["id"]: typed_answer(rng, p) for p in problem["parts"]}),
                )
                for own, problem in zip(access, problems, strict=True)
            ]
            for number, problems in enumerate(zip(*(sheet["problems"] for sheet in sheets), strict=True), 1)
        ]
        with running(folder) as server:
            times = rush(server, rounds.pop(), rng)
            print(
                f"{STUDENTS} in {WINDOW_SECONDS} s on a fresh server: median {median(times):.0f} ms, ", end=""
            )
            print(f"p95 {quantiles(times, n=20)[-1]:.0f} ms, {STUDENTS - stored_tries(folder)} lost")
            rest = [each for one in rounds for each in one]
            rate, times = sustained(server, rest)
            print(
                f"Sustained from {CLIENTS} clients: {rate:.0f} a second, p95 "
                f"{quantiles(times, n=20)[-1]:.0f} ms, ",
                end="",
            )
            print(f"{STUDENTS + len(rest) - stored_tries(folder)} lost")
            time_pages(server, access[0])


if __name__ == "__main__":
    main()
