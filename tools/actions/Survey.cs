using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Reads the facts that Python plans an action from. The step checks their fingerprint before it writes.
    static class Survey
    {
        public static object Run(Job job)
        {
            Lookup.CheckDocument(job.Document, job.Request["document"].Text, job.Request["onlyReads"].Flag);
            switch (job.Request["subject"].Text)
            {
                case "links":
                    return OfLinks(job.Document);
                case "datums":
                    return OfDatums(job.Document);
                default:
                    return OfView(job.Document, job.Request);
            }
        }

        static object OfLinks(Document document)
        {
            var types = Links.Types(document);
            string fingerprint = Facts.Fingerprint(document, types);
            return new { types, sharing = Links.Sharing(document), fingerprint };
        }

        static object OfDatums(Document document)
        {
            var host = Datums.Read(document, Transform.Identity);
            var links = Lookup.All<RevitLinkInstance>(document).Select(link => new
            {
                id = link.Id,
                name = link.Name,
                typeName = document.GetElement(link.GetTypeId())?.Name,
                tilted = !link.GetTotalTransform().BasisZ.IsAlmostEqualTo(XYZ.BasisZ),
                datums = link.GetLinkDocument() is Document linked
                    ? Datums.Read(linked, link.GetTotalTransform())
                    : null
            });
            string fingerprint = Facts.Fingerprint(document, host);
            return new { document = document.Title, host, links, fingerprint };
        }

        static object OfView(Document document, Data request)
        {
            var view = (View)Lookup.Element(document, "view", request["view"].Text);
            if (!view.AreGraphicsOverridesAllowed())
            {
                throw new ToolFailure(
                    "invalid_arguments",
                    $"'{view.Name}' is a {view.ViewType} view, which has no visibility settings.");
            }
            var named = request["categories"].Items.Select(wanted => Lookup.Category(document, wanted));
            var filters = request["filters"].Items
                .Select(name => Lookup.Among("filter", name.Text, Lookup.All<FilterElement>(document)));
            var template = document.GetElement(view.ViewTemplateId) as View;
            var primary = document.GetElement(view.GetPrimaryViewId()) as View ?? view;
            var relatives = primary.GetDependentViewIds().Prepend(primary.Id).Where(id => id != view.Id);
            return new
            {
                id = view.Id,
                name = view.Name,
                template = template == null ? null : OfTemplate(template),
                sharingSettings = relatives.Select(id => new { id, name = document.GetElement(id).Name }),
                named = named.Select(id => OfCategory(view, id)),
                all = request["allCategories"].Flag
                    ? document.Settings.Categories.Cast<Category>().Select(each => OfCategory(view, each.Id))
                    : null,
                filters = filters.Select(filter => new { id = filter.Id, name = filter.Name }),
                worksets = Lookup.Worksets(document)
                    .Select(workset => new { id = workset.Id.IntegerValue, name = workset.Name }),
                fingerprint = Facts.Fingerprint(document, Facts.WithTemplate(view))
            };
        }

        static object OfTemplate(View template)
        {
            var controlled = template.GetTemplateParameterIds()
                .Except(template.GetNonControlledTemplateParameterIds());
            var views = Lookup.All<View>(template.Document).Where(view => view.ViewTemplateId == template.Id);
            return new
            {
                name = template.Name,
                controls = controlled.Select(Ids.Number)
                    .Where(id => id < 0)
                    .Select(id => ((BuiltInParameter)id).ToString()),
                views = views.Select(view => new { id = view.Id, name = view.Name })
            };
        }

        static object OfCategory(View view, ElementId id)
        {
            var category = Category.GetCategory(view.Document, id);
            string builtIn = Lookup.BuiltInName(Ids.Number(category?.Parent?.Id ?? id));
            // A view may say no merely because its template is in charge.
            var judge = view.Document.GetElement(view.ViewTemplateId) as View ?? view;
            bool canHide = category != null && judge.CanCategoryBeHidden(id);
            string name = category?.Name ?? builtIn;
            return new { id, name, builtIn, type = category?.CategoryType, canHide };
        }
    }
}
