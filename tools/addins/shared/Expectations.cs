using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // What a write must bring about. It is read from the model, and any difference fails the whole call.
    sealed class Expectations
    {
        const int Quoted = 3;
        const int Listed = 100;

        readonly List<(ElementId Id, Func<string> Difference)> all = new();

        // `difference` ends the sentence "Element 7 ...", or is null if the element is as it should be.
        public void That(Element element, Func<Element, string> difference)
        {
            var (document, id) = (element.Document, element.Id);
            all.Add((id, () => document.GetElement(id) is Element now ? difference(now) : "was deleted"));
        }

        public void That(Element element, string what, object wanted, Func<Element, object> read)
        {
            That(element, now => Compare(what, wanted, read(now)));
        }

        public void Gone(Document document, ElementId id)
        {
            all.Add((id, () => document.GetElement(id) == null ? null : "is still there"));
        }

        // Numbers, alone or in an array, agree to the six decimals that answers show.
        public static string Compare(string what, object wanted, object found)
        {
            return Same(wanted, found) ? null : $"has {what} {Shown(found)} instead of {Shown(wanted)}";
        }

        public void Require()
        {
            var failures = all
                .Select(each => (each.Id, Text: each.Difference()))
                .Where(each => each.Text != null)
                .Select(each => new { text = $"Element {each.Id} {each.Text}.", elementIds = new[] { each.Id } })
                .ToList();
            if (failures.Count > 0)
            {
                string quoted = string.Join(" ", failures.Take(Quoted).Select(failure => failure.text));
                string more = failures.Count > Quoted ? $" And {failures.Count - Quoted} more." : "";
                throw new ToolFailure(
                    "revit_error",
                    $"Revit's result was not what was asked for. {quoted}{more}",
                    new { failureCount = failures.Count, failures = failures.Take(Listed) });
            }
        }

        // Revit and other add-ins go on changing the model during the commit. What no longer holds
        // before it is left out: a later step of the batch changed that, or it was a preview.
        public void RequireAfterCommit(Job job)
        {
            all.RemoveAll(each => each.Difference() != null);
            job.ReadBack(() =>
            {
                Require();
                return null;
            });
        }

        static bool Same(object wanted, object found) => (wanted, found) switch
        {
            (double one, double other) => Math.Abs(one - other) <= 1e-6 + 1e-12 * Math.Abs(one),
            (double[] one, double[] other) => one.Zip(other, (a, b) => Same(a, b)).All(same => same),
            _ => Equals(wanted, found),
        };

        static string Shown(object value) => value switch
        {
            null => "nothing",
            string text => "'" + (text.Length > 60 ? text.Substring(0, 60) + "..." : text) + "'",
            double number => FormattableString.Invariant($"{Math.Round(number, 6) + 0.0}"),
            double[] numbers => "[" + string.Join(", ", numbers.Select(number => Shown(number))) + "]",
            _ => value.ToString(),
        };
    }
}
