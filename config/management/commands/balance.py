import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import IO, Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from config.server import startup
from matches.balance import draft
from matches.balance.changes import Change, cell_changes
from matches.balance.conflicts import worded
from matches.balance.labels import value_text
from matches.balance.merging import DRAFT, INCOMING
from matches.balance.publishing.service import Notes, PublishError, publish, unpublished
from matches.balance.spreadsheets import exporting, importing, upload
from matches.balance.spreadsheets.export_ids import new_export_id
from matches.balance.spreadsheets.files import is_csv
from matches.balance.spreadsheets.grid import Fault, SpreadsheetError
from matches.balance.spreadsheets.overwriting import has_edits
from matches.balance.tables import BY_NAME
from matches.challenges import patches
from matches.challenges.models import Challenge
from matches.challenges.proof_report import losses
from matches.challenges.searches import searched_here

SIDES = {"file": INCOMING, "draft": DRAFT}


class Command(BaseCommand):
    help = "Checks, exports, imports and publishes the draft of the balance data."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        actions.add_parser("check", help="list the draft's errors and warnings")
        export = actions.add_parser("export", help="write the draft as spreadsheets")
        export.add_argument("file", type=Path, help="NAME.xlsx, NAME.zip, TABLE.csv or a folder")
        export.add_argument("--overwrite", action="store_true", help="also replace files that were edited")
        load = actions.add_parser("import", help="read spreadsheets into the draft, all or nothing")
        load.add_argument("files", type=Path, nargs="+", metavar="file", help=".xlsx, .csv, .zip or a folder")
        load.add_argument("--dry-run", action="store_true", help="only show the changes")
        load.add_argument("--remove-missing", action="store_true", help="remove rows that the file lacks")
        load.add_argument("--conflicts", choices=SIDES, help="whose value to keep where both changed a cell")
        load.add_argument("--overwrite", action="store_true", help="take back edits made since the export")
        load.add_argument("--json", action="store_true", dest="as_json", help="answer in JSON")
        release = actions.add_parser("publish", help="publish the draft as the next patch")
        for note in fields(Notes):
            release.add_argument(f"--{note.name.replace('_', '-')}", default="", help="for the patch notes")

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        try:
            startup.migrate()
            with translation.override("en"):
                getattr(self, f"do_{action}")(**options)
        except PublishError as error:
            raise CommandError(error) from error
        except SpreadsheetError as error:
            if options.get("as_json"):
                self.write_json(applied=False, changes=[], warnings=[], errors=error.faults)
            for fault in error.faults:
                self.stderr.write(str(fault))
            raise SystemExit(1) from error

    def do_check(self, **options: Any) -> None:
        changes = unpublished(self.checked().sheets)
        self.stdout.write(f"The draft has no errors, and {counted(changes)} from the live patch.")

    def do_export(self, file: Path, overwrite: bool, **options: Any) -> None:
        sheets, suffix = draft.read(), file.suffix.lower()
        export_id = new_export_id(sheets)
        try:
            if data := exporting.file_named(file.name, sheets, export_id):
                folder, files = file.parent, {file.name: data}
            elif suffix == ".csv":
                raise CommandError(f"A CSV file holds one table. Name it after one of: {', '.join(BY_NAME)}.")
            elif file.is_dir() or not suffix:
                file.mkdir(exist_ok=True)
                folder, files = file, exporting.csv_files(sheets, export_id)
            else:
                raise CommandError(f"Cannot export as {suffix}. Use .xlsx, .zip, .csv or a folder.")
            if not overwrite and (edited := [str(folder / n) for n in files if has_edits(folder / n)]):
                raise CommandError(
                    f"Nothing was written, since {', '.join(edited)} may hold edits. "
                    "Export under another name, or add --overwrite."
                )
            replace_files(folder, files)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
        self.stdout.write(f"Exported the draft to {file}.")

    def do_import(self, files: list[Path], dry_run: bool, as_json: bool, **options: Any) -> None:
        try:
            sent = upload.read(opened(files), by=None, overwrites=options["overwrite"])
        except OSError as error:
            raise SpreadsheetError(
                Fault(str(error.filename), f"Cannot read it: {error.strerror}.")
            ) from error
        removes, side = options["remove_missing"], SIDES.get(options["conflicts"])
        preview, decisions = importing.preview(sent, by=None, removes=removes, decisions={}), {}
        if side and preview.conflicts:
            decisions = {each.id: side for each in preview.conflicts}
            preview = importing.preview(sent, by=None, removes=removes, decisions=decisions)
        notes = import_notes(preview, removes)
        if faults := [*conflict_faults(preview), *preview.errors]:
            raise SpreadsheetError(*faults, *(notes if preview.errors else ()))
        if not dry_run:
            _, applied = importing.apply(
                sent, by=None, removes=removes, decisions=decisions, seen=preview.seen
            )
            if not applied:
                raise SpreadsheetError(Fault("", "The draft changed during the import. Run it again."))
        warnings = preview.warnings + notes
        if as_json:
            self.write_json(applied=not dry_run, changes=preview.changes, warnings=warnings, errors=[])
            return
        for change in preview.changes:
            self.stdout.write(change_line(change))
        self.warn(warnings)
        summary = counted(preview.changes)
        self.stdout.write(f"Dry run: the import would make {summary}." if dry_run else f"Imported {summary}.")
        if preview.kept:
            self.stdout.write(f"Changes made in the draft since the export, which stay: {preview.kept}.")

    def do_publish(self, **options: Any) -> None:
        sheets = self.checked().sheets
        changes = unpublished(sheets)
        notes = Notes(**{note.name: options[note.name] for note in fields(Notes)})
        release = publish(by=None, notes=notes, seen=draft.fingerprint(sheets))
        for challenge in Challenge.objects.exclude(patch=release.patch_id):
            if lost := losses(searched_here(challenge, release.patch_id)):
                self.stdout.write(
                    f"Warning: the stage {challenge.key} stays on its last patch. Unproven: {'; '.join(lost)}"
                )
        patches.follow_live_patch()
        self.stdout.write(f"Published patch {release.number}, with {counted(changes)}.")

    def checked(self) -> draft.Checked:
        checked = draft.check()
        self.warn([importing.fault_of(problem, {}) for problem in checked.warnings])
        if checked.errors:
            raise SpreadsheetError(*(importing.fault_of(problem, {}) for problem in checked.errors))
        return checked

    def warn(self, warnings: list[Fault]) -> None:
        for warning in warnings:
            self.stdout.write(f"Warning: {warning}")

    def write_json(self, **answer: object) -> None:
        self.stdout.write(json.dumps(msgspec.to_builtins(answer), indent=2))


def counted(changes: list[Change]) -> str:
    return "1 change" if len(changes) == 1 else f"{len(changes) or 'no'} changes"


def import_notes(preview: importing.Preview, removes: bool) -> list[Fault]:
    lacking = Counter(each.address[0] for each in preview.missing if not removes)
    message = "Rows that the file lacks stay in the draft ({}). --remove-missing removes them."
    return [Fault(preview.read[table].sheet, message.format(count)) for table, count in lacking.items()]


def conflict_faults(preview: importing.Preview) -> Iterator[Fault]:
    for each in preview.undecided:
        (table, key), words = each.address, worded(each, preview.rows)
        yield Fault(
            preview.read[table].of(key, each.field, each.rank),
            f"Conflict in {words.place}. The draft: {words.drafted}. The file: {words.incoming}. "
            "Choose with --conflicts draft or --conflicts file.",
        )


def change_line(change: Change) -> str:
    path = importing.path_of(change.table, *change.row, change.field)
    if change.after is None and change.field is None:
        return f"{path}: REMOVED"
    if change.field is None:
        cells = ((each.field or "", each.after) for each in cell_changes(change))
        texts = (f"{field} {value_text(change.table, change.row, field, value)}" for field, value in cells)
        return f"{path}: {', '.join(('added', *texts))}"
    values = (value_text(change.table, change.row, change.field, at) for at in (change.before, change.after))
    return f"{path}: {' -> '.join(values)}"


def opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        members = sorted(filter(is_csv, path.iterdir())) if path.is_dir() else [path]
        if not members:
            raise SpreadsheetError(Fault(str(path), "There is no CSV file in it."))
        for member in members:
            with member.open("rb") as file:
                yield member.name, file


def replace_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write every file to a temporary folder first, so that a full disk damages none of the old ones."""
    with tempfile.TemporaryDirectory(dir=folder) as staging:
        for name, data in files.items():
            Path(staging, name).write_bytes(data)
            if (folder / name).exists():
                (folder / name).open("ab").close()  # Fails for one that is read-only, or open in Excel.
                shutil.copymode(folder / name, Path(staging, name))
        for name in files:
            Path(staging, name).replace(folder / name)
