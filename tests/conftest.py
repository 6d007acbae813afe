import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.classroom import Classroom

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def _lacking(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture
def classroom(tmp_path):
    return Classroom(tmp_path)


@pytest.fixture(scope="session")
def shared():
    """Reference material that belongs to others and is kept beside the repository."""
    if not SHARED.is_dir():
        _lacking("the reference folder ../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def published(shared):
    return json.loads((shared / "cases/published.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        _lacking("Chromium is not on the PATH")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="session")
def node_modules():
    """Scripts for the browser tests, which "npm install --prefix tests" fetches."""
    folder = Path(__file__).parent / "node_modules"
    if not folder.is_dir():
        _lacking('run "npm install --prefix tests" first')
    return folder
