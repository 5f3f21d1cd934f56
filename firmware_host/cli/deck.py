"""`partyboard deck`: manages the owner's word lists."""

import argparse
import io
import json
import sys
from pathlib import Path

from firmware_host.cli.options import add_state_dir_option, get_state_dir
from firmware_host.decks import limits
from firmware_host.decks.cards import Term
from firmware_host.decks.exporting import EXPORTERS
from firmware_host.decks.importing import ImportOptions, ImportResult, import_deck
from firmware_host.decks.shipped import SHIPPED_DECKS, load_shipped_deck
from firmware_host.render.fonts import find_unsupported_characters
from firmware_host.rules.track import Mode
from firmware_host.storage.deck_store import (
    DeckStore,
    list_shipped_decks,
    normalize_name,
    validate_name,
)
from firmware_host.util.errors import InputError
from firmware_host.util.files import write_output


def configure_parser(parser: argparse.ArgumentParser) -> None:
    add_state_dir_option(parser)
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)
    parsers = {}
    for name, action in ACTIONS.items():
        parsers[name] = actions.add_parser(name, help=action.__doc__, description=action.__doc__)
        parsers[name].set_defaults(action=action)
        add_state_dir_option(parsers[name])
    check, add, export = parsers["check"], parsers["add"], parsers["export"]
    check.add_argument("--json", action="store_true", help="print every term, as JSON")
    add.add_argument("--replace", action="store_true", help="replace a deck of the same name")
    _add_import_arguments(check)
    _add_import_arguments(add)
    parsers["remove"].add_argument("name", metavar="NAME")
    export.add_argument("name", metavar="NAME")
    export.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: print it")
    export.add_argument("--format", choices=EXPORTERS, help="default: FILE's extension, else csv")
    export.add_argument("--replace", action="store_true", help="write over FILE if it exists")
    export.add_argument("--adult", action="store_true", help="confirm that you are 18 or over")


def run(arguments: argparse.Namespace) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # the terminal may not be set to UTF-8
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments.action(arguments)
    return 0


def _add_import_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="text, CSV, JSON, YAML or a workbook; - for standard input"
    )
    add_option = parser.add_argument_group("to override a guess").add_argument
    boolean_action = argparse.BooleanOptionalAction
    add_option("--reading", type=int, metavar="N", help="one of the readings that `check` lists")
    add_option("--name", help="the deck's name; default: the file's")
    add_option("--adult", action=boolean_action, help="whether the deck is behind the adult lock")
    add_option("--column", help="the terms' header, language, JSON key, number or letter, or: all")
    add_option("--header", action=boolean_action, help="whether the first row names the columns")
    add_option(
        "--separator", help="comma, semicolon, tab, pipe, colon, dash, space, none, or a character"
    )
    add_option("--encoding", help="such as utf-8, utf-16 or cp1250")
    add_option("--sheet", help="the one sheet to read, by name or number")
    add_option(
        "--keys-are-terms", action="store_true", default=None, help="keys are terms, not categories"
    )
    add_option("--mode", type=Mode, choices=list(Mode), help="for terms that the file gives none")
    add_option("--force", action="store_true", help="take terms that look like code or markup")


def _check_deck(arguments: argparse.Namespace) -> None:
    """preview a word list without storing it"""
    import_result = _import_deck(arguments)
    try:
        _validate_name(import_result.deck.name, DeckStore(get_state_dir(arguments)), replace=False)
    except InputError as error:
        print(f"partyboard: before you add it: {error}", file=sys.stderr)
    if not arguments.json:
        _print_preview(import_result, show_adult=bool(arguments.adult))
        return
    report = {
        "cards": [_serialize_term(term) for term in import_result.deck.terms],
        "warnings": import_result.warnings,
        "guesses": import_result.guesses,
        "duplicates": import_result.duplicate_count,
        "adult": import_result.deck.adult,
        "adult_uncertain": import_result.is_audience_uncertain,
        "readings": [
            {
                "number": number,
                "description": reading.description,
                "count": reading.term_count,
                "samples": reading.samples,
                "selected": number == import_result.reading_number,
            }
            for number, reading in enumerate(import_result.readings, 1)
        ],
    }
    print(json.dumps(report, ensure_ascii=sys.stdout.encoding.lower() != "utf-8"))


def _serialize_term(term: Term) -> dict[str, object]:
    texts = {code: term.to_language(code).text for code, _marked in term.translations}
    details = {"definition": term.definition, "picture": term.picture, "terms": texts}
    optional_fields = {k: value for k, value in (details | term.labels._asdict()).items() if value}
    return {"term": term.text, "mode": term.mode, **optional_fields}


def _print_preview(import_result: ImportResult, show_adult: bool) -> None:
    print(*import_result.format_preview(show_adult), sep="\n")
    if import_result.readings[1:]:
        print("Readings; choose one with --reading N:")
        print(*import_result.format_readings(show_adult), sep="\n")


def _ask_is_adult() -> bool:
    """Ask for the deck's audience. Only an explicit yes keeps it out of the adult lock."""
    print("This list may be for adults only. Does it suit children? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() not in ("y", "yes")


def _add_deck(arguments: argparse.Namespace) -> None:
    """store a word list as a deck"""
    import_result = _import_deck(arguments, can_ask=arguments.file != "-" and sys.stdout.isatty())
    deck_store = DeckStore(get_state_dir(arguments))
    name = _validate_name(import_result.deck.name, deck_store, replace=arguments.replace)
    deck_store.add_deck(import_result.deck, replace=arguments.replace)
    _print_preview(import_result, show_adult=bool(arguments.adult))
    print(f'Added "{name}" to {get_state_dir(arguments)}.')


def _validate_name(name: str, deck_store: DeckStore, *, replace: bool) -> str:
    try:
        name = validate_name(name)
    except InputError as error:
        raise InputError(f"{error.cause}; give it another with --name") from None
    if not replace and name in deck_store:
        raise InputError(f'there is already a deck called "{name}"; use --replace or --name')
    return name


def _list_decks(arguments: argparse.Namespace) -> None:
    """name the shipped decks and your own"""
    deck_store = DeckStore(get_state_dir(arguments))
    user_decks, errors = deck_store.list_decks()
    damaged_names = set()
    for deck in user_decks:
        try:
            deck_store.load_for_play(deck.name, use_worker=False)
        except InputError as error:
            damaged_names.add(deck.name)
            errors.append(error)
    print(f"{'Terms':>7}  {'From':7}  {'For':8}  Name")
    for origin, decks in (("shipped", list_shipped_decks(user_decks)), ("yours", user_decks)):
        for deck in decks:
            audience = "adults" if deck.adult else "everyone"
            term_count = "damaged" if deck.name in damaged_names else f"{deck.term_count:,}"
            print(f"{term_count:>7}  {origin:7}  {audience:8}  {deck.name}")
    for deck_error in errors:
        print(f"partyboard: {deck_error}", file=sys.stderr)


def _remove_deck(arguments: argparse.Namespace) -> None:
    """delete one of your decks"""
    deck_store = DeckStore(get_state_dir(arguments))
    if normalize_name(arguments.name) in SHIPPED_DECKS and arguments.name not in deck_store:
        raise InputError(f'"{arguments.name}" comes with the board and cannot be removed')
    deck_store.remove_deck(arguments.name)
    print(f'Removed "{arguments.name}".')


def _export_deck(arguments: argparse.Namespace) -> None:
    """write a deck as CSV, JSON or xlsx"""
    key, deck_store = normalize_name(arguments.name), DeckStore(get_state_dir(arguments))
    deck = (
        load_shipped_deck(key)
        if key in SHIPPED_DECKS and key not in deck_store
        else deck_store.load_deck(arguments.name)
    )
    if deck.adult and not arguments.adult:
        raise InputError(f'"{deck.name}" is for adults; if you are 18 or over, add --adult')
    output: Path | None = arguments.output
    suffix = output.suffix.lower().removeprefix(".") if output else ""
    export_format = arguments.format or (suffix if suffix in EXPORTERS else "csv")
    if output is None:
        if export_format == "xlsx" and sys.stdout.isatty():
            raise InputError("a workbook cannot be printed; name a file with --output")
        sys.stdout.buffer.write(EXPORTERS[export_format](deck))
        return
    content = EXPORTERS[export_format](deck)
    try:
        write_output(output, content, replace=arguments.replace)
    except FileExistsError:
        raise InputError("it exists; to write over it, use --replace", output) from None
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", output) from None
    print(f'Wrote "{deck.name}" to {output}.')


ACTIONS = {
    "check": _check_deck,
    "add": _add_deck,
    "list": _list_decks,
    "remove": _remove_deck,
    "export": _export_deck,
}


def _import_deck(arguments: argparse.Namespace, can_ask: bool = False) -> ImportResult:
    options = ImportOptions(
        **{
            field: value
            for field, value in vars(arguments).items()
            if field in ImportOptions._fields
        }
    )
    name = "standard input" if arguments.file == "-" else arguments.file
    import_result = import_deck(_read_input(arguments.file), name, options)
    if import_result.is_audience_uncertain and can_ask and sys.stdin.isatty():
        options = options._replace(adult=_ask_is_adult())
        import_result = import_deck(_read_input(arguments.file), name, options)
    return import_result.add_display_warnings(find_unsupported_characters)


def _read_input(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", name) from None
