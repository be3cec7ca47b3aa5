using System;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Scratch
{
    // What every scratch project holds; trials.py describes it. Nothing is at height 0, where an error would hide.
    static class Building
    {
        public static object Run(Job job)
        {
            var project = job.Document;
            var level = AddDatums(project, 0);
            AddLevel(project, "Test upper", 13000);
            var wall = AddWall(level, Between(0, 0, 6000, 0), "Test A");
            AddWall(level, Between(0, 4000, 4000, 4000), "Test B");
            var kind = Lookup.All<ViewFamilyType>(project).First(type => type.ViewFamily == ViewFamily.FloorPlan);
            var plan = ViewPlan.Create(project, kind.Id, level.Id);
            plan.Name = "Test plan";
            return new { wall = wall.Id, level = level.Name, plan = plan.Id };
        }

        public static Level AddDatums(Document project, double shift)
        {
            Grid.Create(project, Between(1000 + shift, -3000, 1000 + shift, 7000)).Name = "Test 1";
            Lookup.All<WallType>(project).First(type => type.Kind == WallKind.Basic).Duplicate("Test wall");
            return AddLevel(project, "Test ground", 10000 + shift);
        }

        public static Wall AddWall(Level level, Line line, string mark)
        {
            var type = Lookup.All<WallType>(level.Document).First(known => known.Name == "Test wall");
            var wall = Wall.Create(level.Document, line, type.Id, level.Id, Feet(2500), 0, false, false);
            wall.get_Parameter(BuiltInParameter.ALL_MODEL_MARK).Set(mark);
            return wall;
        }

        public static Line Between(double x0, double y0, double x1, double y1) =>
            Line.CreateBound(new XYZ(Feet(x0), Feet(y0), 0), new XYZ(Feet(x1), Feet(y1), 0));

        public static double Feet(double mm) => mm / Measure.MmPerFoot;

        static Level AddLevel(Document project, string name, double mm)
        {
            var level = Level.Create(project, Feet(mm));
            level.Name = name;
            level.get_Parameter(BuiltInParameter.LEVEL_IS_BUILDING_STORY).Set(1);
            return level;
        }
    }

    // A second model, to open or to link. Its datums lie 50 mm from ours, and its wall crosses our first.
    static class Neighbour
    {
        public static object Run(Job job) =>
            Building.AddWall(Building.AddDatums(job.Document, 50), Building.Between(5000, -1000, 5000, 1000), "Test C").Id;
    }

    // A project with no template has no families, so one is copied out of the user's model, which only reads it.
    class Borrow : IDuplicateTypeNamesHandler
    {
        public static object Run(Job job)
        {
            var project = job.Document;
            var source = Screen.UsersModel(job);
            var categories = job.Request["categories"].Items
                .Select(name => new ElementId((BuiltInCategory)Enum.Parse(typeof(BuiltInCategory), name.Text)))
                .ToList();
            var original = Lookup.All<FamilySymbol>(source).FirstOrDefault(type => type.Family.IsEditable
                && categories.Contains(type.Category?.Id)
                && type.Family.FamilyPlacementType.ToString() == job.Request["placement"].Text);
            if (original == null)
            {
                return null;
            }
            Copy(original, project, null);
            var copy = Lookup.All<FamilySymbol>(project)
                .First(type => type.FamilyName == original.FamilyName && type.Name == original.Name);
            copy.Family.Name = copy.Name = job.Request["name"].Text;
            return copy.Family.Id;
        }

        public static void Copy(Element original, Document project, Transform shift)
        {
            var options = new CopyPasteOptions();
            options.SetDuplicateTypeNamesHandler(new Borrow());
            ElementTransformUtils.CopyElements(original.Document, new[] { original.Id }, project, shift, options);
        }

        public DuplicateTypeAction OnDuplicateTypeNamesFound(DuplicateTypeNamesHandlerArgs args) =>
            DuplicateTypeAction.UseDestinationTypes;
    }

    // The API cannot make a scope box, so the user's is copied to where it crosses our grid. False if there is none.
    static class ScopeGrid
    {
        public static object Run(Job job)
        {
            Element BoxIn(Document model) => new FilteredElementCollector(model)
                .OfCategory(BuiltInCategory.OST_VolumeOfInterest).WhereElementIsNotElementType().FirstElement();
            var project = job.Document;
            var original = BoxIn(Screen.UsersModel(job));
            if (original?.get_BoundingBox(null) is not BoundingBoxXYZ bounds)
            {
                return false;
            }
            var grid = Lookup.All<Grid>(project).First(Witness.IsOurs);
            var middle = (grid.Curve.GetEndPoint(0) + grid.Curve.GetEndPoint(1)) / 2;
            var place = new XYZ(middle.X, middle.Y, Building.Feet(11000));
            Borrow.Copy(original, project, Transform.CreateTranslation(place - (bounds.Min + bounds.Max) / 2));
            project.Regenerate();
            return grid.get_Parameter(BuiltInParameter.DATUM_VOLUME_OF_INTEREST).Set(BoxIn(project).Id)
                ? true
                : throw new InvalidOperationException("The grid did not take the scope box.");
        }
    }

    // What only one or two trials need. Null if a new project has nothing to make it from.
    static class Add
    {
        public static object Run(Job job)
        {
            var project = job.Document;
            switch (job.Request["what"].Text)
            {
                case "open sheet":
                    var sheet = ViewSheet.Create(project, ElementId.InvalidElementId);
                    job.AfterCommit(() => Screen.Open(job, sheet));
                    return sheet.Id;
                case "unplaced room":
                    return project.Create.NewRoom(project.Phases.get_Item(0)).Id;
                case "text note":
                    var plan = Lookup.All<ViewPlan>(project).First(Witness.IsOurs);
                    var style = Lookup.All<TextNoteType>(project).FirstOrDefault();
                    return style == null ? null : TextNote.Create(project, plan.Id, XYZ.Zero, "Test note", style.Id).Id;
                case "floor type":
                    return Lookup.All<FloorType>(project)
                        .FirstOrDefault(floor => floor.Category.Id == new ElementId(BuiltInCategory.OST_Floors))
                        ?.Duplicate("Test floor").Id;
                case "material":
                    var type = Lookup.All<WallType>(project).First(known => known.Name == "Test wall");
                    var layers = type.GetCompoundStructure();
                    layers.SetMaterialId(0, Material.Create(project, "Test material"));
                    type.SetCompoundStructure(layers);
                    return type.Id;
                default:
                    throw new ArgumentException("There is no such thing to add.");
            }
        }
    }

    static class AddLink
    {
        public static object Run(Job job)
        {
            var path = ModelPathUtils.ConvertUserVisiblePathToModelPath(job.Request["path"].Text);
            var loaded = RevitLinkType.Create(job.Document, path, new RevitLinkOptions(false));
            return RevitLinkInstance.Create(job.Document, loaded.ElementId).Id;
        }
    }
}
