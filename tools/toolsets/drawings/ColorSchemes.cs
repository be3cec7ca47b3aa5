using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp.Steps
{
    // Rooms, areas and spaces take their colours from a colour scheme, not from view filters.
    partial class ColorByValue
    {
        static bool IsSpatial(ElementId category) => (BuiltInCategory)Ids.Number(category)
            is BuiltInCategory.OST_Rooms or BuiltInCategory.OST_Areas or BuiltInCategory.OST_MEPSpaces;

#if REVIT2022_OR_GREATER
        object ByScheme()
        {
            ElementId category = categories.Count == 1 ? categories[0]
                : throw Invalid("Colour rooms, areas or spaces in a call of their own.");
            var schemes = Lookup.All<ColorFillScheme>(Document)
                .Where(each => view.CanApplyColorFillScheme(category, each.Id)).ToList();
            if (schemes.Count == 0)
            {
                throw Invalid($"No colour scheme of this category suits '{view.Name}', and the API can only copy one. "
                    + "Choose a plan or a section, or make a scheme in Revit.");
            }
            var groups = ByValue(schemes[0].GetSupportedParameterIds());
            View holder = Holder(BuiltInParameter.VIEW_SCHEMA_SETTING_FOR_BUILDING, "colour scheme");
            var scheme = OwnScheme(schemes, holder, groups[0][0]);
            // The groups ignore letter case, and a scheme may not.
            var entries = groups.SelectMany((group, index) => group
                .GroupBy(each => each.StorageType == StorageType.String ? each.AsString() : null)
                .Select(same => EntryFor(same.First(), ColorOf(group, index)))).ToList();
            scheme.SetEntries(entries);
            holder.SetColorFillSchemeId(category, scheme.Id);
            Expect.That(holder, "the colour scheme", scheme.Id.ToString(),
                now => ((View)now).GetColorFillSchemeId(category).ToString());
            foreach (var entry in entries)
            {
                Expect.That(scheme, $"for '{ValueOf(entry)}' the colour", Packed(entry.Color), now => Packed(
                    ((ColorFillScheme)now).GetEntries().FirstOrDefault(each => Parameters.Agree(ValueOf(each), ValueOf(entry)))?.Color));
            }
            return new { legend = Legend(holder, groups), scheme = scheme.Name };
        }

        // The office's schemes are never edited, nor one that another view shows.
        ColorFillScheme OwnScheme(List<ColorFillScheme> schemes, View holder, Parameter sample)
        {
            var shown = Lookup.All<View>(Document)
                .Where(each => each.Id != holder.Id && each.ViewTemplateId != holder.Id)
                .Where(each => each.SupportedColorFillCategoryIds().Contains(categories[0]))
                .Select(each => each.GetColorFillSchemeId(categories[0])).ToList();
            var scheme = schemes.Find(each => each.Name.StartsWith(Prefix) && each.ParameterDefinition == sample.Id
                && !each.IsByRange && !shown.Contains(each.Id));
            if (scheme != null)
            {
                RequireEditable(new[] { scheme });
                return scheme;
            }
            string name = Names(sample.Definition.Name)
                .First(free => !Lookup.All<ColorFillScheme>(Document).Any(each => Lookup.Same(each.Name, free)));
            scheme = (ColorFillScheme)Document.GetElement(schemes[0].Duplicate(name));
            scheme.ParameterDefinition = sample.Id;
            scheme.Title = sample.Definition.Name;
            if (scheme.IsByRange)
            {
                scheme.IsByRange = false;
            }
            return scheme;
        }

        ColorFillSchemeEntry EntryFor(Parameter sample, int rgb)
        {
            var entry = new ColorFillSchemeEntry(sample.StorageType) { Color = Unpacked(rgb), FillPatternId = solid, IsVisible = true };
            switch (sample.StorageType)
            {
                case StorageType.Double:
                    entry.SetDoubleValue(sample.AsDouble());
                    break;
                case StorageType.Integer:
                    entry.SetIntegerValue(sample.AsInteger());
                    break;
                case StorageType.ElementId:
                    entry.SetElementIdValue(sample.AsElementId());
                    break;
                default:
                    entry.SetStringValue(sample.AsString());
                    break;
            }
            return entry;
        }

        static object ValueOf(ColorFillSchemeEntry entry) => entry.StorageType switch
        {
            StorageType.Double => entry.GetDoubleValue(),
            StorageType.Integer => entry.GetIntegerValue(),
            StorageType.ElementId => entry.GetElementIdValue(),
            _ => (object)entry.GetStringValue(),
        };
#else
        object ByScheme() => throw new ToolFailure("unsupported", "Colouring rooms, areas or spaces needs Revit 2022 or later.");
#endif
    }
}
