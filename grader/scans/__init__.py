"""Reading scans and photos of answer pages. The picture libraries load only when some are read."""

from importlib.util import find_spec
from pathlib import Path

from slopewise.core.assignment import Assignment
from slopewise.core.errors import InputError
from slopewise.grader.scans.files import is_scan, scan_files
from slopewise.grader.scans.results import Doubt, Scanned

__all__ = ["Doubt", "Scanned", "is_scan", "read_scans"]

_LIBRARIES = ("cv2", "numpy", "PIL", "zxingcpp")


def read_scans(path: Path, assignment: Assignment) -> Scanned:
    """The answers on the pages in a PDF, a picture, or a folder of either. Nothing is written."""
    if not assignment.settings.answer_page:
        raise InputError(
            f"{path} can't be graded as a scan, because these sheets have no answer page. Give the answers "
            "in a spreadsheet, and put answer_page = true in the next quiz."
        )
    files, left_out = scan_files(path)
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError(
            "Reading scans needs libraries that aren't installed. In the Slopewise folder, run: "
            'python -m pip install ".[scan]"'
        )
    from slopewise.grader.scans.collecting import collect

    return collect(path, files, assignment, left_out)
