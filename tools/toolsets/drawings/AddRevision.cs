using System;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    class AddRevision : DrawingStep
    {
        bool IsPerProject => RevisionSettings.GetRevisionSettings(Document).RevisionNumbering == RevisionNumbering.PerProject;

        public override object Apply()
        {
            var sheets = Targets("sheet", Lookup.All<ViewSheet>(Document));
            var revision = Request.Has("revision") ? Existing(Request["revision"].Text) : New();
            var id = revision.Id;
            var lacking = sheets.FindAll(sheet => !sheet.GetAllRevisionIds().Contains(id));
            RequireEditable(lacking);
            foreach (var sheet in lacking)
            {
                var wanted = sheet.GetAllRevisionIds().Append(id).ToList();
                sheet.SetAdditionalRevisionIds(sheet.GetAdditionalRevisionIds().Append(id).ToList());
                Expect.That(sheet, now => wanted.Except(((ViewSheet)now).GetAllRevisionIds()).Any() ? "lacks a revision" : null);
            }

            // An issued revision is locked, so it is opened first and issued last.
            if (Request.Has("issued") && !Request["issued"].Flag)
            {
                SetIssued(revision, false);
            }
            Set(revision, "description", each => each.Description, text => revision.Description = text);
            Set(revision, "date", each => each.RevisionDate, text => revision.RevisionDate = text);
            Set(revision, "issuedBy", each => each.IssuedBy, text => revision.IssuedBy = text);
            Set(revision, "issuedTo", each => each.IssuedTo, text => revision.IssuedTo = text);
            if (Request["issued"].Flag)
            {
                SetIssued(revision, true);
            }
            Document.Regenerate();
            return new
            {
                revision = new
                {
                    id,
                    sequence = revision.SequenceNumber,
                    number = IsPerProject ? revision.RevisionNumber : null,
                    description = revision.Description,
                    date = revision.RevisionDate,
                    issued = revision.Issued,
                },
                added = lacking.Count,
                numbers = sheets.Select(sheet => new[] { sheet.SheetNumber, sheet.GetRevisionNumberOnSheet(id) }).ToList(),
            };
        }

        Revision New()
        {
            var twin = Lookup.All<Revision>(Document).FirstOrDefault(each => Lookup.Same(each.Description, Request["description"].Text)
                && Lookup.Same(each.RevisionDate, Request["date"].Text ?? "") && Lookup.Same(each.IssuedTo, Request["issuedTo"].Text ?? ""));
            return twin == null ? Revision.Create(Document)
                : throw Invalid($"'{twin.Name}' already has this description and date. To use it, give revision: {twin.Id}.");
        }

        Revision Existing(string name)
        {
            var all = Lookup.All<Revision>(Document).ToList();
            var matches = all.FindAll(each => Lookup.Same(each.Description, name) || (IsPerProject && Lookup.Same(each.RevisionNumber, name)));
            return matches.Count == 0 ? Lookup.Among("revision", name, all)
                : matches.Count == 1 ? matches[0]
                : throw Lookup.Ambiguous("revision", name, matches.Select(each => new { id = each.Id, name = each.Name, date = each.RevisionDate }));
        }

        void Set(Revision revision, string key, Func<Revision, string> read, Action<string> write)
        {
            string text = Request[key].Text;
            if (text == null || read(revision) == text)
            {
                return;
            }
            if (revision.Issued)
            {
                throw Invalid($"'{revision.Name}' is issued, so its {key} is locked. To change it, give issued: false too.");
            }
            RequireEditable(new[] { revision });
            write(text);
            Expect.That(revision, key, text, now => read((Revision)now));
        }

        void SetIssued(Revision revision, bool issued)
        {
            if (revision.Issued != issued)
            {
                RequireEditable(new[] { revision });
                revision.Issued = issued;
            }
            Expect.That(revision, "issued", issued, now => ((Revision)now).Issued);
        }
    }
}
