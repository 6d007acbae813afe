"""Which files are scans."""

from pathlib import Path

from slopewise.core.errors import InputError

MOST_PAGES = 5_000
MOST_MEGAPIXELS = 80
MOST_MEGABYTES = 2_000

_PICTURES = {".jpg", ".jpeg", ".png", ".tif", ".tiff", ".webp"}
_HEIC = {".heic", ".heif"}
_FORMATS = "PDF, JPEG, PNG, TIFF or WebP"


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def is_scan(path: Path) -> bool:
    """Whether this is for `read_scans`. HEIC is, so that its owner learns how to convert it."""
    return is_pdf(path) or path.suffix.lower() in _PICTURES | _HEIC or path.is_dir()


def _objection(path: Path) -> str:
    if path.is_dir():
        return f"{path} is a folder inside the folder, so it wasn't read. Move any scans out of it."
    if not path.is_file():
        return f"There is no file {path}. Check the name and the folder."
    if not is_scan(path):
        return f"{path} wasn't read, as it isn't a {_FORMATS} file."
    if path.suffix.lower() in _HEIC:
        return (
            f"{path} is a HEIC photo, which can't be read. Export it as JPEG, or on an iPhone choose "
            "Settings > Camera > Formats > Most Compatible and take it again."
        )
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        return f"{path} is over the limit of {MOST_MEGABYTES:,} MB. Scan in grey at 200 dpi, or in parts."
    return ""


def nothing_to_read(path: Path, warnings: list[str]) -> InputError:
    if warnings and not path.is_dir():
        return InputError(warnings[0])
    return InputError(" ".join([f"{path} has no {_FORMATS} file that can be read.", *warnings[:3]]))


def check_page_count(path: Path, count: int) -> None:
    if count > MOST_PAGES:
        raise InputError(f"{path} has over {MOST_PAGES:,} pages, which is the limit. Grade it in parts.")


def scan_files(path: Path) -> tuple[list[Path], list[str]]:
    """The files to read, and a warning for each of the others."""
    try:
        found = sorted(path.iterdir()) if path.is_dir() else [path]
        objections = {each: _objection(each) for each in found}
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}. Check who may open it.") from None
    files = [each for each in found if not objections[each]]
    warnings = [*filter(None, objections.values())]
    if not files:
        raise nothing_to_read(path, warnings)
    check_page_count(path, len(files))
    return files, warnings
