# openpyxl, and the numpy that it loads, take much memory: they are imported on first use.
# ruff: noqa: PLC0415
from typing import Any, cast

import msgspec
from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import User
from matches.balance import draft
from matches.balance.changes import Change
from matches.balance.labels import row_label
from matches.balance.pages import designer_page, render_page
from matches.balance.spreadsheets import grid
from matches.balance.spreadsheets.grid import Fault, SpreadsheetError
from matches.balance.tables import BY_NAME, TABLES

SALT = "balance.spreadsheets"
CONTENT_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
    "csv": "text/csv; charset=utf-8",
}


@designer_page
def spreadsheets(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    if not (uploads := request.FILES.getlist("files")):
        return _page(request, [Fault("", _("Choose a file first."))])
    from matches.balance.spreadsheets import importing

    try:
        preview = importing.preview((upload.name or "", upload.open()) for upload in uploads)
    except SpreadsheetError as error:
        return _page(request, error.faults)
    # The form carries the changes, so any process can apply them and no upload is kept.
    plan = signing.dumps(msgspec.to_builtins((preview.seen, preview.changes)), salt=SALT, compress=True)
    context = {
        "preview": preview,
        "plan": plan,
        "sheets": preview.rows,
        "tables": [table._meta.verbose_name_plural for table in preview.tables],
        "removed": [row_label(change.table, change.row, preview.rows) for change in preview.removals],
    }
    return render_page(request, "spreadsheet_preview", _("Preview of the import"), context)


@designer_page
@require_POST
def apply(request: HttpRequest) -> HttpResponse:
    from matches.balance.spreadsheets import importing

    try:
        plan = signing.loads(request.POST.get("plan", ""), salt=SALT)
        seen, changes = msgspec.convert(plan, tuple[str, list[Change]])
        importing.apply(changes, seen=seen, by=cast("User", request.user))
    except signing.BadSignature:
        return _page(request, [Fault("", _("This preview is no longer valid. Import the file again."))])
    except SpreadsheetError as error:
        return _page(request, error.faults, status=409)
    messages.success(request, _("The import is in the draft. Players meet it once you publish."))
    return redirect("balance:spreadsheets")


@designer_page
def export(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    from matches.balance.spreadsheets import exporting

    if name == "balance" and (write := exporting.WHOLE_DRAFT.get(f".{kind}")):
        data = write(draft.read())
    elif kind == "csv" and (table := BY_NAME.get(name)):
        data = exporting.csv_file(table, draft.read()[table])
    else:
        raise Http404
    disposition = content_disposition_header(as_attachment=True, filename=f"{name}.{kind}") or ""
    return HttpResponse(data, content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": disposition})


def _page(request: HttpRequest, faults: list[Fault] | None = None, status: int = 400) -> HttpResponse:
    context: dict[str, Any] = {
        "faults": faults,
        "tables": [(table.table_name(), table._meta.verbose_name_plural) for table in TABLES],
        "megabytes": grid.MAX_BYTES // grid.MEGABYTE,
        "unzipped": grid.MAX_UNZIPPED_BYTES // grid.MEGABYTE,
        "rows": grid.MAX_ROWS,
        "columns": grid.MAX_COLUMNS,
    }
    return render_page(request, "spreadsheets", _("Spreadsheets"), context, status if faults else 200)
