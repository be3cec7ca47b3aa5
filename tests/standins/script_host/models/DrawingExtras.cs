using Autodesk.Revit.DB;
using static Autodesk.Revit.DB.BuiltInCategory;

namespace ScriptHost;

internal sealed partial class SampleModel
{
    /// <summary>
    /// A102 gets title block 4231, from 0, 0 to 841, 594, and north arrow 4232 near its top left corner. There are also
    /// title block type 442 A3, elevation type 605, legend 4021 Key, empty drafting view 4022 Blank, and sheet parameter Copies.
    /// </summary>
    [Extra]
    private void DrawingSet()
    {
        AddSymbol(442, 440, "A3", 420, 297, 0);
        AddViewType(605, ViewFamily.Elevation, "Building Elevation");
        Add(4231, new FamilyInstance { TypeId = Id(441), CategoryId = OST_TitleBlocks, Point = At(420.5, 297), OwnerViewId = Id(4202) });
        AddFamily(4240, "North arrow", OST_GenericAnnotation, FamilyPlacementType.ViewBased);
        AddSymbol(4241, 4240, "Large", 60, 60, 0);
        Add(4232, new FamilyInstance { TypeId = Id(4241), CategoryId = OST_GenericAnnotation, Point = At(50, 544), OwnerViewId = Id(4202) });
        AddView(4021, new View(), "Key", ViewType.Legend);
        AddView(4022, new ViewDrafting(), "Blank", ViewType.DraftingView);
        document.Bind(4250, "Copies", SpecTypeId.Int.Integer, [OST_Sheets]);
    }

    /// <summary>New floor plans get the template Architectural Plan, which locks the scale at 1:50.</summary>
    [Extra]
    private void DefaultPlanTemplate() => Find<ViewFamilyType>(601).DefaultTemplateId = Id(4100);

    /// <summary>Scope box 4260 crops the plan Level 1.</summary>
    [Extra]
    private void ScopedPlan()
    {
        Add(4260, new Element { Name = "Core" });
        Set(4001, BuiltInParameter.VIEWER_VOLUME_OF_INTEREST_CROP, Id(4260));
    }

    /// <summary>A102 is in a sheet collection, so its number is free outside that.</summary>
    [Extra]
    private void CollectedSheet() => Find<ViewSheet>(4202).Put(Add(4270, new Element { Name = "Tender" }).Id, nameof(ViewSheet.SheetCollectionId));

    /// <summary>With the workshared model: a colleague has A102.</summary>
    [Extra]
    private void BorrowedSheet() => document.Owners[4202] = "colleague";

    /// <summary>Sheets have the length Margin.</summary>
    [Extra]
    private void SheetMargin() => document.Bind(4251, "Margin", SpecTypeId.Length, [OST_Sheets]);

    [Extra]
    private void RevisionsPerSheet() => document.NumbersRevisionsPerSheet = true;
}
