"""Opens a Word file, within the limits, and gives the parts that hold its text."""

import io
import zipfile
from dataclasses import dataclass

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.word.markup import Element, W, find
from designer.model.error_messages import library_phrase

MAX_UNPACKED_BYTES = 50_000_000
MAX_PARAGRAPHS = 10_000

# An old .doc file, and a .docx with a password, are both in Microsoft's compound file format.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


@dataclass(frozen=True)
class Package:
    body: Element
    # By what they are to the document, such as `styles`, `footnotes` or `header`.
    parts: dict[str, list[Element]]
    # The addresses of links, by id.
    links: dict[str, str]

    def part(self, kind: str) -> Element | None:
        return next(iter(self.parts.get(kind, [])), None)


def open_package(content: bytes) -> Package:
    if content.startswith(_COMPOUND_FILE) and _ENCRYPTED in content:
        raise InputError(tr("This Word file has a password. Save a copy without one."))
    if content.startswith(_COMPOUND_FILE):
        raise InputError(tr("This is an older kind of Word file. Open it in Word, and save it as .docx."))
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > MAX_UNPACKED_BYTES
        ):
            raise InputError(
                tr("Unpacked, the Word file is larger than {most} MB.", most=MAX_UNPACKED_BYTES // 1_000_000)
            )
        package = _opened(content)
    except InputError:
        raise
    except Exception as error:  # python-docx lets out whatever the part that it was reading raised
        raise InputError(
            tr("This is no Word file, or it is damaged ({error}).", error=library_phrase(error))
        ) from None
    paragraphs = package.body.iter(f"{W}p")  # not shown
    if sum(1 for _ in paragraphs) > MAX_PARAGRAPHS:
        raise InputError(tr("The Word file has more than {most:,} paragraphs.", most=MAX_PARAGRAPHS))
    return package


def _opened(content: bytes) -> Package:
    from docx.oxml.parser import parse_xml  # slow to import, and most commands never need it
    from docx.package import Package as WordPackage

    main = WordPackage.open(io.BytesIO(content)).main_document_part
    if (body := find(parse_xml(main.blob), "body")) is None:
        raise InputError(tr("This file holds no Word document that can be read. Save it as a Word Document."))
    package = Package(body, {}, {})
    for name, relation in main.rels.items():
        kind = relation.reltype.rpartition("/")[2]
        if relation.is_external:
            package.links[name] = relation.target_ref
        elif kind in ("styles", "numbering", "footnotes", "endnotes", "comments", "header", "footer"):
            package.parts.setdefault(kind, []).append(parse_xml(relation.target_part.blob))
    return package
