using System;
using System.Collections.Generic;
using System.Linq;

namespace RevitMcp.Steps
{
    // A rectangle on a sheet, in mm.
    sealed class PaperBox
    {
        const double Slack = 0.01;

        public readonly double Left, Bottom, Right, Top;

        public PaperBox(double left, double bottom, double right, double top)
        {
            (Left, Bottom, Right, Top) = (left, bottom, right, top);
        }

        public double Width => Right - Left;

        public double Height => Top - Bottom;

        public double[] Edges => new[] { Left, Bottom, Right, Top };

        public static PaperBox Around(IEnumerable<PaperBox> boxes) => new PaperBox(
            boxes.Min(box => box.Left), boxes.Min(box => box.Bottom), boxes.Max(box => box.Right), boxes.Max(box => box.Top));

        public PaperBox Moved(double x, double y) => new PaperBox(Left + x, Bottom + y, Right + x, Top + y);

        public bool Holds(PaperBox other) => other.Left > Left - Slack && other.Right < Right + Slack
            && other.Bottom > Bottom - Slack && other.Top < Top + Slack;

        public bool IsClearOf(PaperBox other, double gap) =>
            Math.Max(Math.Max(other.Left - Right, Left - other.Right), Math.Max(other.Bottom - Top, Bottom - other.Top)) > gap - Slack;

        // The highest free place for this box in `area`, and of those the leftmost. Null if there is none.
        // It is found here, not in Python, because a view has a size only once it is on the sheet.
        public PaperBox FittedInto(PaperBox area, List<PaperBox> taken, double gap)
        {
            var places =
                from top in taken.Select(other => other.Bottom - gap).Append(area.Top)
                from left in taken.Select(other => other.Right + gap).Append(area.Left)
                orderby Math.Round(top, 2) descending, left
                select Moved(left - Left, top - Top);
            return places.FirstOrDefault(place => area.Holds(place) && taken.All(other => place.IsClearOf(other, gap)));
        }
    }
}
