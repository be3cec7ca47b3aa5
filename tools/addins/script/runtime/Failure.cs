using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace RevitMcp
{
    // Becomes a ToolError with this code, message and data.
    public class ToolFailure : Exception
    {
        public readonly string Code;
        public readonly object Details;

        public ToolFailure(string code, string message, object details = null) : base(message)
        {
            Code = code;
            // Frozen now: after the rollback, the elements that it names may be gone.
            Details = Json.Snapshot(details);
        }

        public static ToolFailure Invalid(string message, object details = null) =>
            new ToolFailure("invalid_arguments", message, details);
    }

    public static class Failure
    {
        public static string Describe(Exception error) => error is ToolFailure
            ? error.Message
            : string.Join(" Caused by ", Chain(error).Select(e => e.GetType().Name + ": " + e.Message));

        internal static object Report(Exception error)
        {
            if (error is ToolFailure failure)
            {
                return new { code = failure.Code, message = error.Message, data = failure.Details };
            }
            // Only programs are loaded with debug symbols, and their files have no folder.
            var frame = Chain(error)
                .SelectMany(cause => new StackTrace(cause, true).GetFrames() ?? new StackFrame[0])
                .Where(f => f.GetFileLineNumber() > 0)
                .FirstOrDefault(f => f.GetFileName()?.IndexOfAny(new[] { '/', '\\' }) < 0);
            var chain = Chain(error).Select(e => new { type = e.GetType().FullName, message = e.Message });
            var thrower = new StackTrace(error).GetFrames()?.Select(f => f.GetMethod()).LastOrDefault(
                method => method?.DeclaringType?.Namespace is "Autodesk.Revit.DB" or "Autodesk.Revit.UI");
            return new
            {
                code = "exception",
                chain,
                file = frame?.GetFileName(),
                line = frame?.GetFileLineNumber(),
                thrower = thrower?.DeclaringType.Name + "." + thrower?.Name
            };
        }

        static IEnumerable<Exception> Chain(Exception error)
        {
            for (int depth = 0; error != null && depth < 5; depth++, error = error.InnerException)
            {
                yield return error;
            }
        }
    }
}
