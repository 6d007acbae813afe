"""QR codes, for pages and for the terminal."""

import io

import segno


def qr_svg(text: str) -> str:
    out = io.BytesIO()
    segno.make(text, error="m", micro=False).save(
        out, "svg", xmldecl=False, omitsize=True, border=2, light="#fff", svgclass="qr", lineclass=None
    )
    return out.getvalue().decode()


def qr_text(text: str) -> str:
    out = io.StringIO()
    segno.make(text, micro=False).terminal(out, border=2, compact=True)
    return out.getvalue()
