using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Runtime;
using Autodesk.Revit.DB;

namespace RevitMcp
{
    // Answers the messages of conversation.py. It lives until Revit closes and runs on the UI thread only.
    public static class Runtime
    {
        const long SlowReadMs = 1000;

        static readonly string session = Guid.NewGuid().ToString("N");
        static readonly Stopwatch uptime = Stopwatch.StartNew();
        static readonly Shelf<string> pieces = new Shelf<string>(2000, 12000000);
        static readonly Shelf<Compiled> programs = new Shelf<Compiled>(64, 32000000);
        static readonly Shelf<Recorded> ledger = new Shelf<Recorded>(1000, 16000000);
        static Func<string, string> inflate;
        static Func<string, string, bool, string[], object[]> compile;

        // Most programs need no others, and the hundreds that Revit has loaded are slow to read.
        static readonly string[] usualAssemblies = (
            "RevitAPI RevitAPIUI mscorlib System System.Core System.Private.CoreLib System.Runtime "
            + "System.Linq System.Collections System.Console System.Text.RegularExpressions")
            .ToUpperInvariant().Split();

        // The ledger no longer knows every job that started up to this moment.
        static long forgottenUntil = -1;

        class Compiled
        {
            public byte[] Image;
            public byte[] Symbols;
            public Func<Job, object> Run;
        }

        class Recorded
        {
            public long Started;
            public Status Status = Status.Done;
            public string Outcome;
        }

        public static Func<Document, string, object[], object> Start(
            Func<string, string> inflater, Func<string, string, bool, string[], object[]> compiler)
        {
            inflate = inflater;
            compile = compiler;
            ledger.Dropped = entry => forgottenUntil = Math.Max(forgottenUntil, entry.Started);
            // The add-in stores a script and its parameters apart, so these may be another client's.
            return (document, echo, message) => echo.Equals(message.FirstOrDefault())
                ? Reply(document, document.IsModifiable, new Message(message))
                : null;
        }

        // Lazy on purpose. Add-in v1.0.0 wraps every script in a transaction and ignores how it ends,
        // but reads the returned sequence only after that. Working then, we own our transactions.
        static IEnumerable<string> Reply(Document document, bool wrapped, Message message)
        {
            var status = Status.Done;
            string body = "";
            try
            {
                body = Answer(document, wrapped, message, ref status);
            }
            catch (Exception error)
            {
                status = Status.Broken;
                body = Failure.Describe(error);
            }
            yield return message.Echo;
            yield return status.ToString();
            yield return session + " " + uptime.ElapsedMilliseconds;
            yield return body;
        }

        static string Answer(Document document, bool wrapped, Message message, ref Status status)
        {
            string verb = message["verb"];
            if (verb == "put")
            {
                pieces.Put(message["key"], message["piece"], message["piece"].Length);
            }
            if (verb == "put" || verb == "hello")
            {
                status = Status.Stored;
                return "";
            }
            string id = message["job"];
            var recorded = ledger.Get(id);
            Status? refusal = verb == "read" ? null : CheckTicket(message["ticket"].Split(' '));
            if (recorded == null && verb == "recall" && refusal != Status.Stranger)
            {
                // It has not run, and with this entry no late copy of it will.
                recorded = new Recorded { Started = uptime.ElapsedMilliseconds, Status = Status.Withdrawn };
                ledger.Put(id, recorded, 0);
            }
            if (recorded != null || refusal != null)
            {
                status = recorded?.Status ?? refusal.Value;
                return recorded?.Outcome ?? "";
            }
            var program = programs.Get(message["key"]);
            string source = program == null ? Join(message["program"]) : "";
            string request = Join(message["request"]);
            if (source == null || request == null)
            {
                status = source == null ? Status.NoProgram : Status.NoRequest;
                return "";
            }

            bool writes = verb == "write";
            recorded = new Recorded { Started = uptime.ElapsedMilliseconds };
            if (writes)
            {
                // Entered first, so that a job that dies half-way is not run again.
                recorded.Outcome = Json.ForWire(new { error = new { code = "interrupted" } });
                ledger.Put(id, recorded, 0);
            }
            var order = Data.Parse(inflate(request));
            // A user's script is not optimised, so that an exception has its exact line.
            bool afresh = order["afresh"].Flag;
            Func<Func<Job, object>> load = () => Load(program ?? Compile(message["key"], source, !afresh), afresh);
            if (order["request"]["slice"]["number"].Int > 0)
            {
                FreeAddInsMemory();
            }
            recorded.Outcome = Json.ForWire(new Job(document, order, wrapped).Execute(writes, load));
            // If a slow read's answer is lost, as after the add-in's time-out, it need not run again.
            if (writes || uptime.ElapsedMilliseconds - recorded.Started > SlowReadMs)
            {
                ledger.Put(id, recorded, recorded.Outcome.Length);
            }
            return recorded.Outcome;
        }

        // To compile a message, the add-in copies every loaded assembly into native memory, which .NET does
        // not count. After a long job only a full collection frees that copy, so slices would pile up gigabytes.
        static void FreeAddInsMemory()
        {
            // In batch mode the collection would not run in the background.
            if (GCSettings.LatencyMode != GCLatencyMode.Batch)
            {
                GC.Collect(2, GCCollectionMode.Forced, blocking: false);
            }
        }

        // A ticket holds our session, our uptime as seen before the job was sent, and its last moment.
        static Status? CheckTicket(string[] ticket)
        {
            if (ticket[0] != session || long.Parse(ticket[1]) <= forgottenUntil)
            {
                return Status.Stranger;
            }
            return uptime.ElapsedMilliseconds > long.Parse(ticket[2]) ? Status.Expired : (Status?)null;
        }

        // A parcel is "key count tail": that many stored pieces, then the tail. Null if any is absent.
        static string Join(string parcel)
        {
            var parts = parcel.Split(' ');
            if (parts.Length != 3)
            {
                return null;
            }
            var stored = Enumerable.Range(0, int.Parse(parts[1]))
                .Select(index => pieces.Get(parts[0] + " " + index))
                .ToList();
            return stored.Contains(null) ? null : string.Concat(stored) + parts[2];
        }

        static Compiled Compile(string key, string packed, bool optimise)
        {
            string name = "RevitMcpProgram" + Guid.NewGuid().ToString("N");
            var built = compile(name, inflate(packed), optimise, usualAssemblies);
            if (((string[])built[0]).Length > 0)
            {
                built = compile(name, inflate(packed), optimise, null);
            }
            var errors = (string[])built[0];
            if (errors.Length > 0)
            {
                throw new ToolFailure("compiler", "", new { total = errors.Length, errors = errors.Take(20) });
            }
            var program = new Compiled { Image = (byte[])built[1], Symbols = (byte[])built[2] };
            programs.Put(key, program, program.Image.Length + program.Symbols.Length);
            return program;
        }

        // Loading afresh resets static fields, so that a script's dry run leaves nothing for its real run.
        static Func<Job, object> Load(Compiled program, bool afresh)
        {
            if (afresh || program.Run == null)
            {
                var assembly = System.Reflection.Assembly.Load(program.Image, program.Symbols);
                var run = assembly.GetType("RevitMcp.Entry", true).GetMethod("Run");
                program.Run = (Func<Job, object>)run.CreateDelegate(typeof(Func<Job, object>));
            }
            return program.Run;
        }
    }
}
