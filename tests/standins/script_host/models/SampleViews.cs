using Autodesk.Revit.DB;
using static Autodesk.Revit.DB.BuiltInCategory;
using static Autodesk.Revit.DB.BuiltInParameter;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    private void AddViewType(long id, ViewFamily family, string name) => Add(id, new ViewFamilyType { Name = name, FamilyName = name, ViewFamily = family });

    private T AddView<T>(long id, T view, string name, ViewType kind, long type = -1, long level = -1) where T : View
    {
        // Revit's own names, such as {3D}, hold characters that it refuses from anyone else.
        view.Put(name, nameof(view.Name));
        view.ViewType = kind;
        view.TypeId = Id(type);
        view.GenLevelId = Id(level);
        view.Store(VIEW_PHASE, Id(NewConstruction));
        view.Store(VIEW_PHASE_FILTER, Id(13));
        return Add(id, view);
    }

    private void AddViews()
    {
        AddViewType(601, ViewFamily.FloorPlan, Text("Floor Plan", "Grundriss"));
        AddViewType(602, ViewFamily.CeilingPlan, Text("Ceiling Plan", "Deckenplan"));
        AddViewType(603, ViewFamily.ThreeDimensional, Text("3D View", "3D-Ansicht"));
        AddViewType(604, ViewFamily.Section, Text("Section", "Schnitt"));
        Add(610, new ParameterFilterElement { Name = "Furniture filter", CategoryIds = [new ElementId(OST_Furniture)] });
        Add(620, new TextNoteType { Name = "2.5mm Arial", FamilyName = "Text" });
        AddView(4001, new ViewPlan(), Find<Level>(101).Name, ViewType.FloorPlan, 601, 101).AddFilter(Id(610));
        AddView(4002, new ViewPlan(), Find<Level>(102).Name, ViewType.FloorPlan, 601, 102);
        AddView(4003, new ViewPlan(), "Reflected ceiling", ViewType.CeilingPlan, 602, 101);
        AddView(4004, new View3D(), "{3D}", ViewType.ThreeD, 603);
        AddView(4005, new ViewSection(), "Section 1", ViewType.Section, 604);
        var template = AddView(4100, new ViewPlan { IsTemplate = true }, "Architectural Plan", ViewType.FloorPlan);
        template.Scale = 50;
        template.SetCategoryHidden(new ElementId(OST_Furniture), true);
        Find<View>(4002).ViewTemplateId = template.Id;
        AddView(4201, new ViewSheet { SheetNumber = "A101" }, "Ground floor", ViewType.DrawingSheet);
        AddView(4202, new ViewSheet { SheetNumber = "A102" }, "Upper floor", ViewType.DrawingSheet);
        Add(4211, new Viewport { OwnerViewId = Id(4201), ViewId = Id(4001) });
        var schedule = AddView(4301, new ViewSchedule { Listed = OST_Doors }, "Door Schedule", ViewType.Schedule);
        schedule.FieldIds = [new(ALL_MODEL_MARK), new(FAMILY_LEVEL_PARAM), new(FAMILY_WIDTH_PARAM), new(FIRE_RATING)];
        document.ActiveViewId = Id(4001);
    }
}
