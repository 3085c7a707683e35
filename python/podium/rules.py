"""Finding the rules, and adding the options' statements to them."""

import difflib
import os
import textwrap
from typing import NamedTuple, TypeAlias

from podium import _core
from podium.errors import RequestError, ResourceError
from podium.options import Options, texts_of

Rules: TypeAlias = str | os.PathLike[str] | None

# Past the library's limit in any encoding, so that it is the library that refuses a file and names it.
MOST_BYTES = 4 << 20


class Passage(NamedTuple):
    """Some rules, and what messages call them."""

    name: bytes
    text: bytes
    is_criterion: bool = False


def passage_of(keyword: str, text: str) -> Passage:
    """Rules in a program are indented with it, and an indented line would go on from the one above."""
    return Passage(f"<{keyword}>".encode(), textwrap.dedent(text).encode(), keyword == "by")


def read_file(path: str) -> Passage:
    try:
        with open(path, "rb") as file:
            return Passage(os.fsencode(path), file.read(MOST_BYTES))
    except OSError as error:
        advice = "give the path of a rules file, a built-in name, or the rules themselves"
        raise ResourceError.of("system-error", f"cannot read the rules: {error.strerror}", advice, path) from None


def find(rules: str | os.PathLike[str]) -> tuple[Passage, str]:
    """Gives the rules, and the path of their file if they have one. A statement has two words at least."""
    if not isinstance(rules, str | os.PathLike):
        kind = type(rules).__name__
        raise TypeError(f"the rules cannot be a {kind}; give their text, a path or a built-in name, after the data")
    builtin = dict(_core.builtin_rules())
    if isinstance(rules, str) and rules in builtin:
        return Passage(rules.encode(), builtin[rules]), ""
    path = os.path.expanduser(rules)
    is_one_word = len(path.split()) == 1 and "\n" not in path
    is_named_so = (path.endswith(".podium") and "\n" not in path) or (is_one_word and ("." in path or "/" in path))
    if not isinstance(rules, str) or is_named_so or os.path.isfile(path):
        return read_file(path), path
    if not is_one_word:
        return passage_of("rules", rules), ""
    near = difflib.get_close_matches(rules.lower(), builtin, 1)
    listing = f'there are {", ".join(builtin)}; to rank by a column, use by="{rules}"'
    advice = f"did you mean {near[0]}?" if near else listing
    raise RequestError.of("bad-request", f'there are no built-in rules "{rules}", and no such file', advice)


def passages_of(options: Options) -> list[Passage]:
    """They come in the order of the keywords, as the command's do."""
    passages = []
    for name, value in options.items():
        if name in ("rule", "by"):
            passages += [passage_of(name, text) for text in texts_of(value)]
        elif name in ("entry", "contest", "judge", "top") and (texts := texts_of(value)):
            words = texts if name == "top" else ["`" + text.replace("`", "``") + "`" for text in texts]
            passages.append(passage_of(name, f"{name} {', '.join(words)}"))
    return passages
