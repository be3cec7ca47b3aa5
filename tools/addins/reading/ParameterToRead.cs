using System;
using System.Collections.Generic;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // A field that has several values on one element. That element alone is left out.
    sealed class InDoubt : Exception
    {
        public InDoubt(string reason) : base(reason)
        {
        }
    }

    sealed partial class Parameters
    {
        // For a read: the parameter meant among those of one owner, or null.
        public Parameter Readable(List<Parameter> matches)
        {
            if (matches.Count < 2)
            {
                return matches.FirstOrDefault();
            }
            Parameter Shown()
            {
                var palette = matches[0].Element.GetOrderedParameters().Select(shown => shown.Id).ToList();
                return Agreed(matches.FindAll(match => palette.Contains(match.Id) && IsFilled(Value(match))));
            }
            return Agreed(matches) ?? Shown() ?? throw new InDoubt(
                $"{matches.Count} parameters have this name, and their values differ. "
                + $"They also go by their ids: {string.Join(", ", matches.Select(Stated))}.");
        }

        string Stated(Parameter one) => FormattableString.Invariant(
            $"{Facts(one).Id} = {Label(one) ?? Value(one) ?? "blank":0.###} {Facts(one).Measure.Unit}").Trim();
    }
}
