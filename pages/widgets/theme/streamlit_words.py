"""The English that Streamlit's own controls show, and where they show it."""

from designer.translation import later, tr
from designer.values import Document

_UPLOADER = "[data-testid=stFileUploader]"
# By the selector of the element that they are in, so that the same words in someone's design are left alone.
_TEXTS = {
    "[data-testid=stFileUploaderDropzone] button": [later("Upload")],
    "[data-testid=stFileUploaderDropzoneInstructions]": [later("{size} per file")],
    "[data-testid=stFileUploaderDropzone]": [
        later("Drag and drop a file here"),
        later("Drag and drop files here"),
    ],
    f"{_UPLOADER} [role=alert], [data-testid=stTooltipErrorContent]": [
        later("{kind} files are not allowed."),
        later("File must be {size} or smaller."),
    ],
    "[role=listbox][data-empty]": [later("No results")],
    "[role=option][data-key^=__]": [
        later("Add: {text}"),
        later("Select all"),
        later("Select {number} matches"),
    ],
    "[data-testid=stToastViewButton]": [later("view more"), later("view less")],
    "[data-testid=stDialog]": [
        later("Connection error"),
        later("Streamlit server is not responding. Are you connected to the internet?"),
        later(
            "Is Streamlit still running? If you accidentally stopped Streamlit, "
            "just restart it in your terminal:"
        ),
        later("Page not found"),
        later(
            "You have requested page {address}, but no corresponding file was found "
            "in the app's pages/ directory. Running the app's main page."
        ),
    ],
    "[data-testid=stTooltipContent]": [
        later("Fullscreen"),
        later("Close fullscreen"),
        later("Show data"),
        later("Show chart"),
        later("Download as PNG"),
        later("Copy to clipboard"),
    ],
}
_PLACEHOLDERS = [
    later("Choose an option"),
    later("Choose options"),
    later("Choose or add an option"),
    later("Choose or add options"),
    later("Add an option"),
    later("Add options"),
    later("No options to select"),
]
_NAMES = [
    later("Close"),
    later("Clear value"),
    later("Clear all"),
    later("Send message"),
    later("Show password"),
    later("Hide password"),
    later("Help for {label}"),
]


def streamlit_words() -> list[Document]:
    """Their holes are left open, for the browser to fill."""
    places = [(selector, "", messages) for selector, messages in _TEXTS.items()]
    places += [("input", "placeholder", _PLACEHOLDERS), ("button", "aria-label", _NAMES)]
    return [
        {"within": selector, "attribute": attribute, "words": [[each, tr(each)] for each in messages]}
        for selector, attribute, messages in places
    ]
