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

        readonly Document document;
        readonly Parameters parameters;
        ILookup<ElementId, ElementId> instancesByType;
        int failures;

        public Slots(Document document)
        {
            this.document = document;
            parameters = new Parameters(document);
        }

        // The routine of plans and tables: it reads targets, or writes a plan.
        public static object Run(Job job)
        {
            var slots = new Slots(job.Document);
            if (job.Request.Has("targets"))
            {
                return slots.Read(job.Request["targets"].Items);
            }
            var expect = new Expectations();
            slots.Write(job.Request, new Worksharing(job), expect);
            job.ReadBack(() =>
            {
                expect.Require();
                return slots.ReadBack(job.Request);
            });
            return null;
        }

        // Each target is [element id, name, parameter id]. Rows point to descriptions, sent once each.
        public object Read(List<Data> targets)
        {
            var descriptions = new List<object>();
            var places = new Dictionary<object, int>();
            var rows = new List<object>();
            foreach (Data target in targets)
            {
                try
                {
                    Element element = Lookup.ById(document, target[0].Long);
                    Parameter parameter = parameters.Single(element, target[1].Text, target[2].Text);
                    Element owner = parameter.Element;
                    object description = parameters.Describe(parameter, owner is ElementType);
                    if (!places.TryGetValue(description, out int place))
                    {
                        places[description] = place = descriptions.Count;
                        descriptions.Add(description);
                    }
                    rows.Add(new[]
                    {
                        place, element.UniqueId, owner.Id, parameters.Value(parameter),
                        parameters.Label(parameter), Instances(owner),
                        Facts.OtherOwner(owner), owner.Pinned, GroupSize(owner),
                        (parameter.Definition as InternalDefinition)?.VariesAcrossGroups,
                        Worksharing.IsOutOfDate(owner), parameter.IsShared && !parameter.UserModifiable,
                    });
                }
                catch (ToolFailure failure)
                {
                    object details = failures++ < FailuresExplained ? failure.Details : null;
                    rows.Add(new { error = failure.Message, details });
                }
            }
            string key = Lookup.DocumentKey(document);
            return new { title = document.Title, key, opening = document.GetHashCode(), descriptions, rows };
        }

        // Checks every change before it makes the first, since one write can move another's value.
        // A change is {id, type, parameterId, unit, instances, old, new}; type is for a type parameter.
        // Without old the value is not checked, and without new it is not written.
        public List<object> Write(Data request, Worksharing worksharing, Expectations expect)
        {
            // Revit gives a document a new hash code each time that it is opened or created.
            if (Lookup.DocumentKey(document) != request["key"].Text
                || document.GetHashCode() != request["opening"].Int)
            {
                throw new ToolFailure(
                    "stale_plan",
                    $"The active document, '{document.Title}', is not the one that this was planned for, "
                    + "or was reopened. Nothing was changed. Activate the right document and plan again.");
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
                    new { staleCount = stale.Count, stale = first.ToList() });
            }
            List<object> before = found.Select(parameters.Value).ToList();
            var all = changes.Zip(found, (change, parameter) => (change, parameter)).ToList();
            var writes = all.Where(each => each.change.Has("new")).ToList();
            worksharing.RequireEditable(writes.Select(each => each.parameter.Element));
            all.ForEach(each => ExpectValue(expect, each.parameter, each.change));
            foreach (var (change, parameter) in writes.Where(each => !Holds(each.parameter, each.change["new"])))
            {
                Set(parameter, change["new"]);
            }
            return before;
        }

        void ExpectValue(Expectations expect, Parameter parameter, Data change)
        {
            Data value = change[change.Has("new") ? "new" : "old"];
            bool isText = parameter.StorageType == StorageType.String;
            object wanted = isText ? value.Text ?? "" : value.IsNull ? null : (object)value.Number;
            string name = parameter.Definition.Name;
            // Revit stores any integer in a choice from a list, but has words only for the real choices.
            bool isChoice = parameters.Label(parameter)?.Any(char.IsLetter) == true;
            expect.That(parameter.Element, _ =>
            {
                Parameter now = Find(change);
                object held = now == null ? null : parameters.Value(now);
                object found = isText ? held ?? "" : held == null ? null : (object)Convert.ToDouble(held);
                return Expectations.Compare(name, wanted, found)
                    ?? (isChoice && string.IsNullOrEmpty(parameters.Label(now))
                        ? $"has no choice {held} for {name}"
                        : null);
            });
        }

        public List<object> ReadBack(Data request)
        {
            return request["changes"].Items.Select(change => parameters.Value(Find(change))).ToList();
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
            object value = parameters.Value(parameter);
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

        void Set(Parameter parameter, Data value)
        {
            string reason = "Revit did not take it";
            try
            {
                bool taken = parameter.StorageType == StorageType.String ? parameter.Set(value.Text)
                    : parameter.StorageType == StorageType.Integer ? parameter.Set(value.Int)
                    : parameter.Set(parameters.Facts(parameter).Measure.ToInternal(value.Number));
                if (taken)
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
                $"The value for {parameter.Definition.Name} of element {parameter.Element.Id} failed: "
                + $"{reason}. Nothing was changed.");
        }

        int? Instances(Element owner)
        {
            if (!(owner is ElementType))
            {
                return null;
            }
            instancesByType = instancesByType ?? new FilteredElementCollector(document)
                .WhereElementIsNotElementType()
                .ToLookup(element => element.GetTypeId(), element => element.Id);
            return instancesByType[owner.Id].Count();
        }

        // How many times the element's group is placed; 0 outside a group.
        int GroupSize(Element element)
        {
            if (!(document.GetElement(element.GroupId) is Group group))
            {
                return 0;
            }
            return Instances(document.GetElement(group.GetTypeId())) ?? 1;
        }
    }
}
