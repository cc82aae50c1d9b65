# openpyxl, and the numpy that it loads, take much memory: they are imported on first use.
# ruff: noqa: PLC0415
from typing import TYPE_CHECKING, Any, cast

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
from matches.balance.labels import row_label
from matches.balance.pages import designer_page, render_page
from matches.balance.spreadsheets import grid
from matches.balance.spreadsheets.export_ids import new_export_id
from matches.balance.spreadsheets.grid import Fault, SpreadsheetError
from matches.balance.tables import BY_NAME, TABLES

if TYPE_CHECKING:
    from matches.balance.spreadsheets.importing import Preview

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
    from matches.balance.spreadsheets import importing, upload

    by = cast("User", request.user)
    try:
        files = ((each.name or "", each.open()) for each in uploads)
        sent = upload.read(files, by=by, overwrites="overwrite" in request.POST)
        preview = importing.preview(sent, by=by, decisions={})
    except SpreadsheetError as error:
        return _page(request, error.faults)
    if preview.errors and not preview.missing:
        return _page(request, SpreadsheetError(*preview.errors).faults)
    # The form carries what was read, so any process can apply it and no upload is kept.
    plan = signing.dumps(msgspec.json.encode(sent).decode(), salt=_salt(), compress=True)
    return _preview_page(request, preview, plan)


@designer_page
@require_POST
def apply(request: HttpRequest) -> HttpResponse:
    from matches.balance.spreadsheets import importing, upload

    plan, seen = request.POST.get("plan", ""), request.POST.get("seen", "")
    try:
        sent = msgspec.json.decode(signing.loads(plan, salt=_salt()), type=upload.Upload)
    except signing.BadSignature:
        return _page(request, [Fault("", _("This preview is no longer valid. Import the file again."))])
    by, removes = cast("User", request.user), "remove" in request.POST
    preview, applied = importing.apply(sent, by=by, removes=removes, decisions=request.POST.dict(), seen=seen)
    if not applied:
        return _preview_page(request, preview, plan, is_stale=preview.seen != seen, status=409)
    if preview.changes:
        messages.success(request, _("The import is in the draft. Players meet it once you publish."))
    else:
        messages.info(request, _("Nothing was changed."))
    return redirect("balance:spreadsheets")


@designer_page
def export(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    from matches.balance.spreadsheets import exporting

    if kind not in CONTENT_TYPES or name not in (BY_NAME if kind == "csv" else ["balance"]):
        raise Http404
    sheets, filename = draft.read(), f"{name}.{kind}"
    data = exporting.file_named(filename, sheets, new_export_id(sheets))
    disposition = content_disposition_header(as_attachment=True, filename=filename) or ""
    return HttpResponse(data, content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": disposition})


def _salt() -> str:
    """Include the columns, so that a preview from before an upgrade that changed them expires."""
    return f"balance.spreadsheets:{[table.value_fields() for table in TABLES]}"


def _preview_page(
    request: HttpRequest, preview: "Preview", plan: str, *, is_stale: bool = False, status: int = 200
) -> HttpResponse:
    sheets = preview.rows
    context = {
        "preview": preview,
        "plan": plan,
        "is_stale": is_stale,
        "sheets": sheets,
        "tables": [table._meta.verbose_name_plural for table in preview.read],
        "missing": [row_label(*each.address, sheets) for each in preview.missing],
        "decisions": request.POST.dict(),
    }
    return render_page(request, "spreadsheet_preview", _("Preview of the import"), context, status)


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
