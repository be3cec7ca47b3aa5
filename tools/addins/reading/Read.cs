using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // The read program. A request holds any number of questions, answered together in one round trip.
    // It opens no transaction, so it cannot change the model.
    static class Read
    {
        public static object Run(Job job)
        {
            var reading = new Reading(job.Document, job.Request["seconds"].Number);
            Data questions = job.Request["questions"];
            var answers = questions.Keys.ToDictionary(
                key => key, key => Unreadable.Guard(() => Answer(reading, questions[key])));
            return new { title = job.Document.Title, key = Lookup.DocumentKey(job.Document), answers };
        }

        static object Answer(Reading reading, Data question)
        {
            switch (question["read"].Text)
            {
                case "elements":
                    return ElementTable.Read(reading, question);
                case "parameters":
                    return ParameterColumn.Catalog(reading);
                default:
                    return DocumentFacts.Read(reading.Document, question["read"].Text);
            }
        }
    }

    // What the questions of one request share, about the host or about one link.
    sealed class Reading : Facts
    {
        readonly Stopwatch clock;
        readonly double seconds;
        ILookup<ElementId, FailureMessage> warnings;
        bool? hasOptions;

        public Reading(Document document, double seconds, Reading host = null, RevitLinkInstance link = null)
            : base(document, link)
        {
            Parameters = new Parameters(document);
            Relations = new Relations(this);
            OfHost = host ?? this;
            LinkName = host?.NameOf(link.GetTypeId());
            clock = host?.clock ?? Stopwatch.StartNew();
            this.seconds = seconds;
        }

        public Reading OfHost { get; }

        public string LinkName { get; }

        public Relations Relations { get; }

        public Parameters Parameters { get; }

        public ILookup<ElementId, FailureMessage> Warnings => warnings ??= Document.GetWarnings()
            .SelectMany(warning => DocumentFacts.Affected(warning).Select(id => (id, warning)))
            .ToLookup(pair => pair.id, pair => pair.warning);

        public bool HasOptions => hasOptions ??= Lookup.All<DesignOption>(Document).Any();

        // Null if the link is not loaded.
        public Reading Into(RevitLinkInstance link) =>
            link.GetLinkDocument() is Document linked ? new Reading(linked, seconds, this, link) : null;

        public void CheckTime(int done)
        {
            if (clock.Elapsed.TotalSeconds > seconds)
            {
                throw new ToolFailure(
                    "too_large",
                    $"The read ran out of time after {done} elements, so it has no complete answer. "
                    + "Narrow it by category, level or view, ask for fewer fields, or raise --timeout.");
            }
        }
    }

    // Stands where a value would, when Revit threw instead of giving it.
    static class Unreadable
    {
        public static object Guard(Func<object> read)
        {
            try
            {
                return read();
            }
            catch (Exception exception) when (!(exception is ToolFailure))
            {
                return new { unreadable = exception is InDoubt ? exception.Message : Failure.Describe(exception) };
            }
        }
    }
}
