using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // Lays views and schedules out on sheets.
    abstract class SheetStep : DrawingStep
    {
        protected readonly List<object> NotPlaced = new();
        protected int Placed;

        protected abstract ViewSheet Prepare(Data item);

        public override object Apply()
        {
            var sheets = new List<object>();
            foreach (Data item in Request["sheets"].Items)
            {
                var sheet = Prepare(item);
                int placed = item.Has("views") || item.Has("alignWith") ? LayOut(sheet, item) : 0;
                Placed += placed;
                string titleBlock = TitleBlocks(sheet).FirstOrDefault()?.Name;
                sheets.Add(new { id = sheet.Id, number = sheet.SheetNumber, name = sheet.Name, titleBlock, placed });
            }
            return new { sheets, notPlaced = NotPlaced };
        }

        // By type, by family, or as "Family: Type". With no sheet, the one that most sheets have.
        protected FamilySymbol TitleBlockType(Data sheet)
        {
            var types = TitleBlocks().OfClass(typeof(FamilySymbol)).Cast<FamilySymbol>().ToList();
            string Full(FamilySymbol type) => $"{type.FamilyName}: {type.Name}";
            if (sheet != null)
            {
                string name = sheet["titleBlock"].Text;
                var matches = Lookup.Called(name, types);
                matches = matches.Count > 0 ? matches : types.FindAll(type => Lookup.Same(type.FamilyName, name));
                return matches.Count == 1 ? matches[0]
                    : matches.Count == 0 ? throw Lookup.Unknown("title block", name, types.Select(Full))
                    : throw Lookup.Ambiguous("title block", name, matches.Select(type => new { id = type.Id, name = Full(type) }));
            }
            var uses = TitleBlocks().WhereElementIsNotElementType().ToLookup(block => block.GetTypeId());
            var usual = types.GroupBy(type => uses[type.Id].Count()).OrderBy(same => same.Key).LastOrDefault()?.ToList()
                ?? throw Invalid($"The model has no title block. Load one, or give the titleBlock \"{None}\".");
            return usual.Count == 1 ? usual[0] : throw Invalid($"Give a titleBlock, such as {string.Join("; ", usual.Take(12).Select(Full))}.");
        }

        int LayOut(ViewSheet sheet, Data item)
        {
            Document.Regenerate();
            var blocks = TitleBlocks(sheet).Select(BoxOf).Where(box => box != null).ToList();
            if (blocks.Count == 0)
            {
                throw Invalid(TitleBlocks(sheet).Count == 0
                    ? $"Sheet {sheet.SheetNumber} has no title block to lay views out in. Give a titleBlock."
                    : $"Revit gives no size for the title block of sheet {sheet.SheetNumber}. If it is hidden, show it first.");
            }
            PaperBox paper = PaperBox.Around(blocks), area = DrawingArea(paper);
            var present = new FilteredElementCollector(Document).OwnedByView(sheet.Id)
                .Where(element => element is Viewport or ScheduleSheetInstance or TextNote or ImageInstance or FamilyInstance)
                .Where(element => element.Category?.Id != new ElementId(BuiltInCategory.OST_TitleBlocks))
                .ToList();
            var model = item.Has("alignWith") ? OnlyPlanOn(SheetNamed(item["alignWith"])) : null;
            var moved = item.Has("views") ? null : OnlyPlanOn(sheet);
            var taken = present.Where(element => element.Id != moved?.Id).Select(BoxOf).Where(box => box != null).ToList();
            var views = moved != null ? new List<View> { ViewOf(moved) } : item["views"].Items.Select(ViewNamed).ToList();
            var aligned = model == null ? null : views.Find(view => view is ViewPlan)
                ?? throw Invalid($"alignWith needs a plan among the views of sheet {sheet.SheetNumber}.");
            RequireEditable(moved != null ? new List<Element> { moved } : views.Where(view => view.ViewType != ViewType.Legend && view is not TableView));
            Refuse(present.Where(element => element.Id == moved?.Id && element.Pinned), "the viewport is pinned.");

            // A title block has its revision schedule beside the drawing area.
            bool centres = model == null && taken.All(other => area.IsClearOf(other, 0));
            var places = new List<(Element Element, PaperBox Box)>();
            foreach (var view in views.OrderBy(each => each != aligned))
            {
                // Not Job.Preview, which always undoes: a view that fits would be drawn twice.
                using var trial = new SubTransaction(Document);
                trial.Start();
                Element element = moved ?? About(view.Name, () => Put(view, sheet));
                Document.Regenerate();
                PaperBox box = BoxOf(element) ?? throw Empty(view);
                PaperBox place = view == aligned ? LinedUp((Viewport)element, model) : box.FittedInto(area, taken, Request["gap"].Number);
                // The other sheet's plan may rightly reach into our margins.
                if (place != null && paper.Holds(place) && taken.All(other => place.IsClearOf(other, 0)))
                {
                    trial.Commit();
                    taken.Add(place);
                    places.Add((element, place));
                    continue;
                }
                trial.RollBack();
                double[] size = { box.Width, box.Height }, room = { area.Width, area.Height };
                // How far a lined-up view would reach past the paper, as [left, bottom, right, top].
                double[] beyond = view != aligned ? null
                    : new[] { paper.Left - place.Left, paper.Bottom - place.Bottom, place.Right - paper.Right, place.Top - paper.Top };
                var overlaps = present.Where(other => view == aligned && other.Id != moved?.Id && BoxOf(other)?.IsClearOf(place, 0) == false)
                    .Select(other => new { id = other.Id, name = other is Viewport port ? ViewOf(port).Name : other.Name })
                    .ToList();
                NotPlaced.Add(new { sheet = sheet.SheetNumber, view = view.Name, size, room, beyond, overlaps });
            }

            Document.Regenerate();
            PaperBox all = centres && places.Count > 0 ? PaperBox.Around(places.ConvertAll(each => each.Box)) : area;
            foreach (var (element, box) in places)
            {
                MoveTo(element, box.Moved((area.Width - all.Width) / 2, (all.Height - area.Height) / 2));
            }
            return places.Count;
        }

        // Each margin is [mm, share of the paper], as [left, bottom, right, top].
        PaperBox DrawingArea(PaperBox paper)
        {
            Data margins = Request[paper.Width >= paper.Height ? "landscape" : "portrait"];
            double Margin(int side) => margins[side][0].Number + margins[side][1].Number * (side % 2 == 0 ? paper.Width : paper.Height);
            var area = new PaperBox(paper.Left + Margin(0), paper.Bottom + Margin(1), paper.Right - Margin(2), paper.Top - Margin(3));
            return area.Width > 0 && area.Height > 0 ? area
                : throw Invalid($"The margins leave no room in a title block of {paper.Width:0} x {paper.Height:0} mm.");
        }

        Element Put(View view, ViewSheet sheet)
        {
            Document.Regenerate(); // Or Viewport.Create can return null.
            if (view is ViewSchedule)
            {
                return Lookup.All<ScheduleSheetInstance>(Document).Any(each => each.OwnerViewId == sheet.Id && Facts.ScheduleOf(each) == view.Id)
                    ? throw Invalid($"'{view.Name}' is already on sheet {sheet.SheetNumber}.")
                    : ScheduleSheetInstance.Create(Document, sheet.Id, view.Id, XYZ.Zero);
            }
            if (Viewport.CanAddViewToSheet(Document, sheet.Id, view.Id))
            {
                return Viewport.Create(Document, sheet.Id, view.Id, XYZ.Zero) ?? throw Empty(view);
            }
            var port = Lookup.All<Viewport>(Document).Where(each => each.ViewId == view.Id)
                .OrderBy(each => each.SheetId != sheet.Id).FirstOrDefault();
            throw Invalid(port != null && Document.GetElement(port.SheetId) is ViewSheet holder
                ? $"'{view.Name}' is already on sheet {holder.SheetNumber}. To show it again, duplicate it with create_views. "
                    + $"To move it, first delete its viewport, {port.Id}."
                : $"'{view.Name}', a {view.ViewType} view, cannot be placed on a sheet by this tool.");
        }

        static ToolFailure Empty(View view) => Invalid($"Revit would not place '{view.Name}'. The view is probably empty.");

        void MoveTo(Element element, PaperBox place)
        {
            PaperBox box = BoxOf(element);
            XYZ shift = new XYZ(place.Left - box.Left, place.Top - box.Top, 0) / Measure.MmPerFoot;
            if (element is Viewport viewport)
            {
                viewport.SetBoxCenter(viewport.GetBoxCenter() + shift);
            }
            else
            {
                ((ScheduleSheetInstance)element).Point += shift;
            }
            Expect.That(element, now => BoxOf(now) is PaperBox found && place.Holds(found) && found.Holds(place) ? null
                : Expectations.Compare("its edges at (mm)", place.Edges, BoxOf(now)?.Edges));
        }

        // With a viewport's title. Null for what draws nothing.
        PaperBox BoxOf(Element element)
        {
            PaperBox Of(XYZ low, XYZ high) => new PaperBox(Measure.Mm(low)[0], Measure.Mm(low)[1], Measure.Mm(high)[0], Measure.Mm(high)[1]);
            if (element is not Viewport viewport)
            {
                var box = element.get_BoundingBox((View)Document.GetElement(element.OwnerViewId));
                return box == null ? null : Of(box.Min, box.Max);
            }
            var parts = new[] { viewport.GetBoxOutline(), viewport.GetLabelOutline() }
                .Where(part => !part.IsEmpty && part.MaximumPoint.X - part.MinimumPoint.X > Noise)
                .Select(part => Of(part.MinimumPoint, part.MaximumPoint))
                .ToList();
            return parts.Count == 0 ? null : PaperBox.Around(parts);
        }

        View ViewOf(Viewport viewport) => (View)Document.GetElement(viewport.ViewId);

        Viewport OnlyPlanOn(ViewSheet sheet)
        {
            var plans = Lookup.All<Viewport>(Document).Where(each => each.SheetId == sheet.Id && ViewOf(each) is ViewPlan).ToList();
            return plans.Count == 1 ? plans[0]
                : throw Invalid($"alignWith needs one plan on sheet {sheet.SheetNumber}, which has {plans.Count}.");
        }

        // Where the viewport goes so that each point of the model is where `model` has it.
        // Equal centres would not do, since crops and annotation differ.
        PaperBox LinedUp(Viewport viewport, Viewport model)
        {
#if REVIT2023_OR_GREATER
            Transform ToSheet(Viewport each) => each.GetProjectionToSheetTransform()
                .Multiply(ViewOf(each).GetModelToProjectionTransforms().First().GetModelToProjectionTransform());
            Transform ours = ToSheet(viewport), theirs = ToSheet(model);
            if ((ours.BasisX - theirs.BasisX).GetLength() > Noise * theirs.BasisX.GetLength())
            {
                throw Invalid($"'{ViewOf(viewport).Name}' (1:{ViewOf(viewport).Scale}) and '{ViewOf(model).Name}' "
                    + $"(1:{ViewOf(model).Scale}) differ in scale or rotation, so they cannot line up.");
            }
            double[] shift = Measure.Mm(theirs.Origin - ours.Origin);
            return BoxOf(viewport).Moved(shift[0], shift[1]);
#else
            throw new ToolFailure("unsupported", "Lining plans up needs Revit 2023 or later. Leave out alignWith.");
#endif
        }
    }
}
