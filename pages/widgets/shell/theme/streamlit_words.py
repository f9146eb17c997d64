"""The English that Streamlit's own controls show, and where they show it."""

from designer.i18n import tr, tr_noop
from designer.values import Document

_UPLOADER = "[data-testid=stFileUploader]"
# By the selector of the element that they are in, so that the same words in someone's design are left alone.
_TEXTS = {
    "[data-testid=stFileUploaderDropzone] button": [tr_noop("Upload")],
    "[data-testid=stFileUploaderDropzoneInstructions]": [tr_noop("{size} per file")],
    "[data-testid=stFileUploaderDropzone]": [
        tr_noop("Drag and drop a file here"),
        tr_noop("Drag and drop files here"),
    ],
    f"{_UPLOADER} [role=alert], [data-testid=stTooltipErrorContent]": [
        tr_noop("{kind} files are not allowed."),
        tr_noop("File must be {size} or smaller."),
    ],
    "[role=listbox][data-empty]": [tr_noop("No results")],
    "[role=option][data-key^=__]": [
        tr_noop("Add: {text}"),
        tr_noop("Select all"),
        tr_noop("Select {number} matches"),
    ],
    "[data-testid=stToastViewButton]": [tr_noop("view more"), tr_noop("view less")],
    "[data-testid=stDialog]": [
        tr_noop("Connection error"),
        tr_noop("Streamlit server is not responding. Are you connected to the internet?"),
        tr_noop(
            "Is Streamlit still running? If you accidentally stopped Streamlit, "
            "just restart it in your terminal:"
        ),
        tr_noop("Page not found"),
        tr_noop(
            "You have requested page {address}, but no corresponding file was found "
            "in the app's pages/ directory. Running the app's main page."
        ),
    ],
    "[data-testid=stTooltipContent]": [
        tr_noop("Fullscreen"),
        tr_noop("Close fullscreen"),
        tr_noop("Show data"),
        tr_noop("Show chart"),
        tr_noop("Download as PNG"),
        tr_noop("Copy to clipboard"),
    ],
}
_PLACEHOLDERS = [
    tr_noop("Choose an option"),
    tr_noop("Choose options"),
    tr_noop("Choose or add an option"),
    tr_noop("Choose or add options"),
    tr_noop("Add an option"),
    tr_noop("Add options"),
    tr_noop("No options to select"),
]
_NAMES = [
    tr_noop("Close"),
    tr_noop("Clear value"),
    tr_noop("Clear all"),
    tr_noop("Send message"),
    tr_noop("Show password"),
    tr_noop("Hide password"),
    tr_noop("Help for {label}"),
]


def streamlit_words() -> list[Document]:
    """Their holes are left open, for the browser to fill."""
    places = [(selector, "", messages) for selector, messages in _TEXTS.items()]
    places += [("input", "placeholder", _PLACEHOLDERS), ("button", "aria-label", _NAMES)]
    return [
        {"within": selector, "attribute": attribute, "words": [[each, tr(each)] for each in messages]}
        for selector, attribute, messages in places
    ]
