using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;
using Autodesk.Revit.DB.Architecture;
using Autodesk.Revit.DB.Mechanical;

namespace RevitMcp.Steps
{
    class TagElements : AnnotatingStep
    {
        readonly List<Element> created = new List<Element>();
        readonly List<Element> targets = new List<Element>();

        public override object Apply()
        {
            view = ViewNamed(Request["view"]);
            if (!(view is ViewPlan || view is ViewSection || view is View3D { IsLocked: true, IsPerspective: false }))
            {
                throw Invalid($"'{view.Name}' takes no tags. Use a plan, section, elevation or locked 3D view.");
            }
            // Hidden tags count, or each call would add more.
            var tagged = new HashSet<ElementId>(
                Owners.SelectMany(id => new FilteredElementCollector(Document).OwnedByView(id)).SelectMany(TaggedBy));
            RequireEditable(Owners.Select(id => Document.GetElement(id)));
            var categories = Request["categories"].Items.Select(wanted => Lookup.Category(Document, wanted));
            return categories.Distinct().Select(category => TagAll(category, tagged)).ToList();
        }

        // Revit makes a tag with no text without complaint.
        public override object ReadBack() => new
        {
            tagIds = created.Select(tag => tag.Id),
            elementIds = targets.Select(element => element.Id),
            marks = targets.Select(MarkOf),
            blankTagIds = created.OfType<IndependentTag>().Where(IsBlank).Select(tag => tag.Id),
            hidden = created.Count(IsHidden),
        };

        object TagAll(ElementId categoryId, HashSet<ElementId> tagged)
        {
            string category = Category.GetCategory(Document, categoryId)?.Name;
            var shown = new FilteredElementCollector(Document, view.Id)
                .OfCategoryId(categoryId).WhereElementIsNotElementType().ToList();
            var untagged = shown.FindAll(element => !tagged.Contains(element.Id));
            var inCrop = untagged.Select(element => (element, spot: Spot(element)))
                .Where(each => each.spot != null).ToList();
            var outside = untagged.Except(inCrop.Select(each => each.element)).ToList();
            var refused = new List<object>();
            var tagCategories = new HashSet<ElementId>();
            ElementId chosenType = null;
            foreach (var (element, spot) in inCrop)
            {
                Element tag;
                try
                {
                    tag = Create(element, spot);
                }
                catch (Autodesk.Revit.Exceptions.ArgumentException error)
                {
                    refused.Add(new { id = element.Id, reason = error.Message });
                    continue;
                }
                catch (Autodesk.Revit.Exceptions.InvalidOperationException error)
                {
                    throw Invalid($"Load a tag family for {category} first. Revit says: {error.Message}");
                }
                if (tag == null || tag.GetTypeId() == ElementId.InvalidElementId)
                {
                    throw Invalid($"Revit made no tag for element {element.Id}. Load a tag family for {category}.");
                }
                if (Request.Has("tagType"))
                {
                    var types = tag.GetValidTypes().Select(id => Document.GetElement(id));
                    tag.ChangeTypeId(chosenType ??= Lookup.Among("tag type", Request["tagType"].Text, types).Id);
                    Expect.That(tag, "type", chosenType, now => now.GetTypeId());
                }
                var target = element.Id;
                Expect.That(tag, now => TaggedBy(now).Contains(target) ? null : $"does not tag element {target}");
                created.Add(tag);
                targets.Add(element);
                tagCategories.Add(tag.Category.Id);
                if (tag is IndependentTag)
                {
                    tagCategories.Add(new ElementId(BuiltInCategory.OST_MultiCategoryTags));
                }
            }
            int unclearTags = tagCategories.Sum(
                id => new FilteredElementCollector(Document).OfCategoryId(id).WhereElementIsNotElementType().Count(IsUnclear));
            if (unclearTags > 0 && Request["needsCertainty"].Flag)
            {
                throw ToolFailure.Invalid("Some tags are unclear.", new { category, unclearTags });
            }
            return new
            {
                category,
                tagged = inCrop.Count - refused.Count,
                alreadyTagged = shown.Count - untagged.Count,
                unclearTags,
                outsideCrop = outside.Count,
                outsideCropIds = outside.ConvertAll(element => element.Id),
                outsideCropMarks = outside.ConvertAll(MarkOf),
                refused,
            };
        }

        Element Create(Element element, XYZ spot)
        {
            if (element is SpatialElement && view is not ViewPlan)
            {
                throw Invalid("Rooms, areas and spaces are tagged in a plan.");
            }
            var onLevel = new UV(spot.X, spot.Y);
            return element switch
            {
                Room => Document.Create.NewRoomTag(new LinkElementId(element.Id), onLevel, view.Id),
                Space space => Document.Create.NewSpaceTag(space, onLevel, view),
                Area area => Document.Create.NewAreaTag((ViewPlan)view, area, onLevel),
                _ => (Element)IndependentTag.Create(
                    Document, view.Id, new Reference(element), false,
                    TagMode.TM_ADDBY_CATEGORY, TagOrientation.Horizontal, spot),
            };
        }

        // A keynote or a material tag does not say which element this is.
        static IEnumerable<ElementId> TaggedBy(Element element) => element switch
        {
            RoomTag tag => new[] { tag.TaggedLocalRoomId },
            SpaceTag tag => new[] { tag.Space?.Id },
            AreaTag tag => new[] { tag.Area?.Id },
            IndependentTag { IsMaterialTag: false } tag
                when tag.Category?.Id != new ElementId(BuiltInCategory.OST_KeynoteTags) =>
#if REVIT2022_OR_GREATER
                tag.GetTaggedLocalElementIds(),
#else
                new[] { tag.TaggedLocalElementId },
#endif
            _ => Enumerable.Empty<ElementId>(),
        };

        // It may be this view's tag for an element that seems to have none.
        bool IsUnclear(Element tag) =>
            tag.OwnerViewId == ElementId.InvalidElementId || Owners.Contains(tag.OwnerViewId) && HidesItsElement(tag);

        static bool HidesItsElement(Element element) => element switch
        {
            SpatialElementTag { IsOrphaned: false, IsTaggingLink: false } =>
                TaggedBy(element).All(id => id == null || id == ElementId.InvalidElementId),
#if REVIT2022_OR_GREATER
            IndependentTag { IsOrphaned: false } tag => tag.GetTaggedElementIds().Count == 0,
#endif
            _ => false,
        };

        static string MarkOf(Element element) =>
            (element as SpatialElement)?.Number ?? element.get_Parameter(BuiltInParameter.ALL_MODEL_MARK)?.AsString();

        static bool IsBlank(IndependentTag tag)
        {
            try
            {
                return tag.TagText.Trim() is "" or "?";
            }
            catch (Autodesk.Revit.Exceptions.InvalidOperationException)
            {
                return true;
            }
        }
    }
}
