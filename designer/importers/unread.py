"""Kinds of file that we know and do not read. Each is refused by name, with what to do instead."""

import io
import re
import zipfile
from contextlib import suppress

from designer.errors import InputError
from designer.i18n import sentences, tr, tr_noop

_PHRASES = tr_noop(
    "Copy its example phrases into a sheet with the columns “phrase” and “intent”, "
    "and its steps into one with “step”, “what to say” and “next”."
)
_STEPS = tr_noop("Write its steps as a numbered list, or as a sheet with “step”, “what to say” and “next”.")
_THROUGH_DRAWIO = tr_noop("Open it in draw.io, and save it as a .drawio file.")
_OUTLINE = tr_noop("Export it as Markdown or Word.")
_AS_OPENAPI = tr_noop("Convert it to OpenAPI 3, or ask the system's owner for its OpenAPI file.")
_AS_XLSX = tr_noop("Save it as .xlsx or .csv.")
_AS_DOCX = tr_noop("Save it as .docx, or paste its text.")
_PASTE = tr_noop("Paste its text.")
_PICTURE = tr_noop("Import the file that it was drawn in, or write its steps as a numbered list.")

# What each kind is called, and what to do. One without a name is a program's, and goes by its key.
_KINDS = {  # not shown: the keys
    **dict.fromkeys(
        (
            "Rasa",
            "Dialogflow",
            "Dialogflow ES",
            "Dialogflow CX",
            "Amazon Lex",
            "Alexa",
            "Watson Assistant",
            "LUIS",
            "Copilot Studio",
            "Voiceflow",
            "Botpress",
        ),
        ("", _PHRASES),
    ),
    **dict.fromkeys(("Dify", "n8n", "PlantUML", "Graphviz", "Excalidraw", "Figma"), ("", _STEPS)),
    **dict.fromkeys(("Visio", "Gliffy"), ("", _THROUGH_DRAWIO)),
    **dict.fromkeys(
        ("ProcessOn", "EdrawMax", "OmniGraffle"),
        ("", tr_noop("Export it for Visio, open that in draw.io, and save it as a .drawio file.")),
    ),
    **dict.fromkeys(("Postman", "Insomnia"), ("", _AS_OPENAPI)),
    "XMind": ("", _OUTLINE),
    "mind map": (tr_noop("a mind map"), _OUTLINE),
    "wsdl": (tr_noop("a WSDL description of a service"), _AS_OPENAPI),
    "drawio.png": (tr_noop("a draw.io diagram saved as a picture (.drawio.png)"), _THROUGH_DRAWIO),
    "picture": (tr_noop("a picture"), _PICTURE),
    "pdf": (tr_noop("a PDF"), _PASTE),
    "slides": (tr_noop("a set of slides"), _STEPS),
    "page": (tr_noop("a web page"), _PASTE),
    "xls": (tr_noop("a workbook in the old .xls format"), _AS_XLSX),
    "sheet": (tr_noop("a spreadsheet in a format other than .xlsx"), _AS_XLSX),
    "doc": (tr_noop("a Word document in the old .doc format"), _AS_DOCX),
    "document": (tr_noop("a document in a format other than .docx"), _AS_DOCX),
    "archive": (tr_noop("an archive"), tr_noop("Unpack it, and import one of its files.")),
    "transcripts": (
        tr_noop("a file of transcripts"),
        tr_noop("Transcripts are played against a design, on its What if page."),
    ),
    "dialogue": (
        tr_noop("a written dialogue"),
        tr_noop("Open a design, press “Write a dialogue” on its Flow page, and paste it there."),
    ),
}
_ENDINGS = {  # not shown
    "Voiceflow": "vf",
    "Botpress": "bpz",
    "Dialogflow CX": "blob",
    "PlantUML": "puml plantuml",
    "Graphviz": "gv",
    "Excalidraw": "excalidraw",
    "Figma": "fig jam",
    "Visio": "vsd vsdx vsdm vdx",
    "Gliffy": "gliffy",
    "ProcessOn": "pos",
    "EdrawMax": "eddx",
    "OmniGraffle": "graffle",
    "XMind": "xmind",
    "mind map": "mm mmap emmx opml mindnode",
    "wsdl": "wsdl",
    "drawio.png": "drawio.png dio.png",
    "picture": "png jpg jpeg gif webp bmp tif tiff heic",
    "pdf": "pdf",
    "slides": "ppt pptx odp dps",
    "page": "html htm mht mhtml",
    "xls": "xls",
    "sheet": "xlsm xlsb ods numbers et",
    "doc": "doc",
    "document": "docm odt rtf pages wps",
    "archive": "zip rar 7z gz tgz tar",
    "transcripts": "jsonl ndjson",
}
_OPENINGS = {  # not shown
    "drawio.png": rb"\x89PNG.*(?:tEXt|zTXt|iTXt)mx(?:file|GraphModel)",
    "picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
    "pdf": rb"%PDF-",
    "document": rb"\{\\rtf",
}
# By the names of the files in a zip. Each of a kind's patterns has to be found.
_MEMBERS = {  # not shown
    "Dialogflow CX": [r"(?:^|/)agent\.json$", r"(?:^|/)(?:flows|playbooks)/"],
    "Dialogflow ES": [r"(?:^|/)agent\.json$"],
    "Rasa": [r"(?:^|/)(?:domain|nlu|stories)\.(?:ya?ml|md)$"],
    "Amazon Lex": [r"/BotLocales/"],
    "Visio": [r"^visio/"],
    "XMind": [r"^content\.json$"],
}
_JSON = {  # not shown
    "Rasa": [r'"rasa_nlu_data"'],
    "Dialogflow CX": [
        r'"(?:transitionRoutes|entryFulfillment|triggerFulfillment|startFlow|numTrainingPhrases|repeatCount)"'
    ],
    "Dialogflow ES": [
        r'"(?:userSays|isTemplate|affectedContexts|webhookUsed|mlMinConfidence|webhookForSlotFilling)"'
    ],
    "Dialogflow": [r'"trainingPhrases"|"displayName"[^{}]{0,200}"KIND_(?:MAP|LIST)"'],
    "Alexa": [r'"interactionModel"'],
    "Amazon Lex": [r'"sampleUtterances"'],
    "Watson Assistant": [r'"dialog_nodes"'],
    "LUIS": [r'"luis_schema_version"'],
    "Postman": [r'"_postman_\w+"|schema\.(?:get)?postman\.com'],
    "Insomnia": [r'"__export_format"'],
    "Voiceflow": [r'"diagrams"', r'"(?:rootDiagramID|diagramID|platformData)"'],
    "n8n": [r'"n8n-nodes-'],
    "Excalidraw": [r'"type"\s*:\s*"excalidraw'],
    "transcripts": [
        r'"(?:role|speaker|from|sender|角色|说话人)"\s*:',
        r'"(?:content|text|message|utterance|value|内容)"\s*:',
    ],
}
_YAML = {  # not shown
    "Rasa": [
        r"^(?:nlu|stories|rules):\s*+(?:#.*\s*+)*+- +(?:intent|synonym|regex|lookup|story|rule):"
        r"|^ +utter_[\w/]+:|^ *- +(?:action: +)?utter_\w+"
        r"|^(?:intents|pipeline|policies):\s*+(?:#.*\s*+)*+- +\w|^session_config:|^recipe: +default"
        r"|^flows:\s*+(?:#.*\s*+)*+[\w-]+:"
    ],
    "Dify": [r"^app:", r"^(?:kind: +app|workflow:|model_config:)"],
    "Copilot Studio": [r"^kind: +AdaptiveDialog"],
}
_TEXT = {  # not shown
    "Rasa": [r"^## ?intent:\S|^\* \w.*+\n[ \t]+- (?:utter|action)_\w+"],
    "PlantUML": [r"\A\s*+@start(?:uml|mindmap)"],
    "Graphviz": [r"\A\s*+(?:strict +)?digraph\b[^{\n]{0,100}\s*+\{"],
    "page": [r"(?i:\A\s*+<(?:!doctype html|html))"],
}
_ROOTS = {  # not shown
    "VisioDocument": "Visio",
    "map": "mind map",
    "opml": "mind map",
    "Workbook": "sheet",
    "html": "page",
}
_CHAT_HEADINGS = [  # not shown
    r"(?:conversation|session|dialog(?:ue)?|chat)(?:[ _]?id)?|(?:会话|对话)(?:编号|id)?",
    r"speaker|role|sender|from|author|角色|说话人|发言人|发送[者方]",
    r"text|content|message|utterance|内容|消息(?:内容)?|文本",
]
_SIDES = [  # not shown
    re.compile(rf"[*_]*(?:{names})[*_]* ?[:：]", re.IGNORECASE)
    for names in ("user|customer|caller|client|用户|客户|顾客", "agent|bot|assistant|客服|机器人|助手|坐席")
]
_YAML_OPENING = re.compile(r"(?:\s++|#.*+|---)*+[a-z_]++:")
_CHARACTERS_SEARCHED = 500_000


def refuse_known_file(filename: str, content: bytes) -> None:
    """By its first bytes or the files in it, or else by its ending."""
    opened = (kind for kind, opening in _OPENINGS.items() if re.match(opening, content, re.DOTALL))
    ended = (
        kind
        for kind, endings in _ENDINGS.items()
        if filename.lower().endswith(tuple(f".{each}" for each in endings.split()))
    )
    kinds = [*opened, _fitting(_MEMBERS, _members(content)), *ended]
    _refuse("drawio.png" if "drawio.png" in kinds else next(filter(None, kinds), ""))


def refuse_known_xml(root: str, opening: str) -> None:
    _refuse("wsdl" if root == "definitions" and "/wsdl/" in opening else _ROOTS.get(root, ""))


def refuse_known_text(text: str) -> None:
    text = text[:_CHARACTERS_SEARCHED].removeprefix("\ufeff").replace("\r\n", "\n")
    is_json, is_yaml = text.lstrip().startswith(("{", "[")), _YAML_OPENING.match(text)
    kind = _fitting(_JSON if is_json else _YAML if is_yaml else {}, text) or _fitting(_TEXT, text)
    _refuse(kind or _kind_of_chat(text))


def _members(content: bytes) -> str:
    with suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return "\n".join(zipfile.ZipFile(io.BytesIO(content)).namelist()).replace("\\", "/")
    return ""


def _fitting(signs: dict[str, list[str]], text: str) -> str:
    found = (kind for kind, needed in signs.items() if all(re.search(n, text, re.MULTILINE) for n in needed))
    return next(found, "")


def _kind_of_chat(text: str) -> str:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    headings = [cell.strip(' "').casefold() for line in lines[:1] for cell in re.split("[,;|\t]", line)]
    if all(any(re.fullmatch(names, heading) for heading in headings) for names in _CHAT_HEADINGS):
        return "transcripts"
    spoken = [sum(bool(side.match(line)) for line in lines) for side in _SIDES]
    return "dialogue" if all(spoken) and sum(spoken) > 0.75 * len(lines) else ""


def _refuse(kind: str) -> None:
    if kind:
        name, advice = _KINDS[kind]
        what = tr(name) if name else tr("a file from {program}", program=kind)
        raise InputError(sentences(tr("This is {what}, which cannot be imported.", what=what), tr(advice)))
