"""Zip files that are the same, byte for byte, whenever what they hold is."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def zipped(files: Mapping[str, str | bytes], kind: str) -> bytes:
    """`kind` is kept as the archive's comment, to know it again."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = f"glossgraph {kind}".encode()
        for path in sorted(files):
            member = zipfile.ZipInfo(path)  # Its date is fixed.
            member.external_attr = 0o644 << 16
            archive.writestr(member, files[path], zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def is_zip_of(kind: str, file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.comment == f"glossgraph {kind}".encode()
    except zipfile.BadZipFile:
        return False
