using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Reads what Python needs to decide on a parameter write, and makes the write that it decided on.
    sealed class Slots
    {
        const int FailuresExplained = 200;
        const int StaleShown = 20;

        // The selector's fields, for an element that has no parameter of that name.
        static readonly Dictionary<string, string> Fields = new(StringComparer.OrdinalIgnoreCase)
        {
            ["name"] = "SHEET_NAME VIEW_NAME SYMBOL_NAME_PARAM",
            // Those behind LevelId, then those that a read falls back on.
            ["level"] = "WALL_BASE_CONSTRAINT FAMILY_BASE_LEVEL_PARAM ROOF_BASE_LEVEL_PARAM "
                + string.Join(" ", Facts.LevelParameters),
            ["phase"] = "PHASE_CREATED",
            ["phaseDemolished"] = "PHASE_DEMOLISHED",
        };

        readonly Document document;
        readonly Parameters parameters;
        readonly Choices choices;
        readonly Dictionary<object, int> descriptions = new();
        Dictionary<ElementId, int> instancesByType;
        ILookup<ElementId, Group> groupsByType;
        int failures;

        public Slots(Document document)
        {
            this.document = document;
            parameters = new Parameters(document);
            choices = new Choices(document, parameters);
        }

        public Parameters Parameters => parameters;

        // It reads the few targets of a step.
        public static object Run(Job job)
        {
            var slots = new Slots(job.Document);
            var rows = Targets(job.Request).Select(target => slots.Row(target.Id, target.Parameter, _ => null));
            return new[] { new { rows = rows.ToList() }, slots.Legend() };
        }

        // A parameter is [name, parameter id, the name without its "type."].
        public static IEnumerable<(long Id, Data Parameter)> Targets(Data request) =>
            IdGaps.In(request).Zip(request["named"].Items, (id, place) => (id, request["parameters"][place.Int]));

        // Rows point to descriptions and to lists of choices, which are sent once each.
        public object Legend() => new
        {
            title = document.Title,
            key = Lookup.DocumentKey(document),
            opening = document.GetHashCode(),
            descriptions = descriptions.OrderBy(pair => pair.Value).Select(pair => pair.Key),
            choices = choices.Lists,
        };

        // With `mayWait`, null if it is about a type and CountInstances has yet to run.
        public object Row(long id, Data named, Func<Parameter, int?> namesakesOf, bool mayWait = false)
        {
            try
            {
                Element element = Lookup.ById(document, id);
                Parameter parameter = Meant(element, named[0].Text, named[1].Text, named[2].Text);
                Element owner = parameter.Element;
                if (mayWait && owner is ElementType && instancesByType == null)
                {
                    return null;
                }
                object description = parameters.Describe(parameter, owner is ElementType);
                if (!descriptions.TryGetValue(description, out int place))
                {
                    descriptions.Add(description, place = descriptions.Count);
                }
                return new[]
                {
                    place, element.UniqueId, owner.Id, Value(parameter),
                    parameters.Label(parameter), Instances(owner),
                    Facts.OtherOwner(owner), owner.Pinned, GroupSize(owner),
                    (parameter.Definition as InternalDefinition)?.VariesAcrossGroups,
                    Worksharing.IsOutOfDate(owner), Setter.IsClosedToUsers(parameter),
                    Setter.IsReadOnly(parameter), Setter.IsType(parameter), choices.Of(parameter), namesakesOf(parameter),
                };
            }
            catch (ToolFailure failure)
            {
                object details = failures++ < FailuresExplained ? failure.Details : null;
                return new { error = failure.Message, details };
            }
        }

        Parameter Meant(Element element, string name, string id, string ofType = "")
        {
            // A view has two parameters of one name for its template.
            if (id == null && element is View && parameters.Finder(name).On(element).Find(Setter.IsTemplate) is { } one)
            {
                return one;
            }
            Element type = document.GetElement(element.GetTypeId());
            bool IsAbsent() => !parameters.Finder(name).On(element).Concat(parameters.Finder(name).On(type)).Any();
            if (ofType != "" && IsAbsent() && (type ?? element) is ElementType owner)
            {
                return Meant(owner, ofType, id);
            }
            if (id == null && Fields.TryGetValue(name, out string builtIns) && IsAbsent())
            {
                id = builtIns.Split(' ').FirstOrDefault(each => parameters.Finder(each, true).On(element).Any());
            }
            return parameters.Single(element, name, id);
        }

        object Value(Parameter parameter) => Setter.Value(parameters, parameter);

        // Checks every change before it makes the first, since one write can move another's value.
        // A change is {id, type, parameterId, unit, instances, old, new}; type is for a type parameter.
        // Without old the value is not checked, and without new it is not written.
        // With park, another change wants its old text, which Revit lets only one element have.
        public List<object> Write(Data request, Worksharing worksharing, Expectations expect)
        {
            // Revit gives a document a new hash code each time that it is opened or created.
            if (Lookup.DocumentKey(document) != request["key"].Text
                || document.GetHashCode() != request["opening"].Int)
            {
                throw new ToolFailure(
                    "stale_plan",
                    "The document that this was planned for has been closed, left or saved elsewhere. "
                    + "Nothing was changed. Open it and plan again.");
            }
            List<Data> changes = request["changes"].Items;
            List<Parameter> found = changes.Select(Find).ToList();
            var stale = changes.Where((change, index) => !AsPlanned(found[index], change)).ToList();
            if (stale.Count > 0)
            {
                var first = stale.Take(StaleShown).Select(change => new
                {
                    id = change["id"].Long,
                    parameterId = change["parameterId"].Text,
                });
                throw new ToolFailure(
                    "stale_plan",
                    $"{stale.Count} planned value(s), or their elements, have changed in the model since. "
                    + "Nothing was changed. Plan again.",
                    new { staleCount = stale.Count, stale = first });
            }
            List<object> before = found.Select(Value).ToList();
            var all = changes.Zip(found, (change, parameter) => (change, parameter)).ToList();
            var writes = all.Where(each => each.change.Has("new")).ToList();
            worksharing.RequireEditable(writes.Select(each => each.parameter.Element));
            foreach (var (change, parameter) in all)
            {
                Setter.ExpectValue(expect, parameters, parameter, change[change.Has("new") ? "new" : "old"], _ => Find(change));
            }
            foreach (var (change, parameter) in writes.Where(each => each.change["park"].Flag))
            {
                Attempt(parameter, change, () => Setter.Set(parameter, Guid.NewGuid().ToString("N")));
            }
            // A new type can replace an element's parameters, so it comes last.
            foreach (var (change, parameter) in writes.OrderBy(each => Setter.IsType(each.parameter)))
            {
                Attempt(parameter, change, () => Holds(parameter, change["new"]) || Setter.Store(parameters, parameter, change["new"]));
            }
            return before;
        }

        public List<object> ReadBack(Data request)
        {
            return request["changes"].Items.Select(change => Value(Find(change))).ToList();
        }

        // Null if the element is gone, has another type now, or has lost the parameter.
        Parameter Find(Data change)
        {
            Element element = document.GetElement(change["id"].Id);
            if (element != null && change.Has("type"))
            {
                ElementId type = change["type"].Id;
                element = element.GetTypeId() == type ? document.GetElement(type) : null;
            }
            return parameters.Finder(change["parameterId"].Text, true).On(element).FirstOrDefault();
        }

        bool AsPlanned(Parameter parameter, Data change)
        {
            if (parameter == null || parameters.Facts(parameter).Measure.Unit != change["unit"].Text)
            {
                return false;
            }
            bool sameReach = (Instances(parameter.Element) ?? 0) == change["instances"].Int;
            return !change.Has("old") || (sameReach && Holds(parameter, change["old"]));
        }

        bool Holds(Parameter parameter, Data expected)
        {
            object value = Value(parameter);
            if (parameter.StorageType == StorageType.String)
            {
                return ((string)value ?? "") == (expected.Text ?? "");
            }
            if (value == null || expected.IsNull)
            {
                return value == null && expected.IsNull;
            }
            return Math.Abs(Convert.ToDouble(value) - expected.Number) <= 1e-12 * Math.Abs(expected.Number);
        }

        static void Attempt(Parameter parameter, Data change, Func<bool> write)
        {
            string reason = "Revit did not take it";
            try
            {
                if (write())
                {
                    return;
                }
            }
            catch (Autodesk.Revit.Exceptions.ApplicationException error)
            {
                reason = error.Message.TrimEnd('.');
            }
            throw new ToolFailure(
                "revit_error",
                $"The value '{change["new"].Text}' for {parameter.Definition.Name} of element "
                + $"{change["id"].Long} failed: {reason}.");
        }

        int? Instances(Element owner)
        {
            if (owner is not ElementType)
            {
                return null;
            }
            if (instancesByType == null)
            {
                CountInstances().ToList();
            }
            return instancesByType.TryGetValue(owner.Id, out int count) ? count : 0;
        }

        // It yields a null for each element, so that a read can pause.
        public IEnumerable<object> CountInstances()
        {
            instancesByType = new();
            foreach (var id in new FilteredElementCollector(document).WhereElementIsNotElementType().ToElementIds())
            {
                ElementId type = document.GetElement(id).GetTypeId();
                instancesByType[type] = instancesByType.TryGetValue(type, out int count) ? count + 1 : 1;
                yield return null;
            }
        }

        // How many times the element's group is placed; 0 outside a group.
        int GroupSize(Element element)
        {
            if (document.GetElement(element.GroupId) is not Group group)
            {
                return 0;
            }
            groupsByType ??= Lookup.All<Group>(document).ToLookup(each => each.GetTypeId());
            return groupsByType[group.GetTypeId()].Count();
        }
    }
}
