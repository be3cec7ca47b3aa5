using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace ScriptHost;

/// <summary>Revit's one thread for API work.</summary>
internal sealed class UiThread
{
    private readonly BlockingCollection<Action> work = [];

    public UiThread() => new Thread(Run) { IsBackground = true }.Start();

    public void Post(Action action) => work.Add(action);

    /// <summary>Runs after everything posted so far, and waits for the value.</summary>
    public T Invoke<T>(Func<T> function)
    {
        var task = new Task<T>(function);
        Post(task.RunSynchronously);
        return task.GetAwaiter().GetResult();
    }

    private void Run()
    {
        foreach (var action in work.GetConsumingEnumerable())
            action();
    }
}

/// <summary>A command's ExternalEvent and its one "done" signal, which all callers share.</summary>
internal sealed class SharedEvent(RevitProcess revit, Action handler)
{
    private readonly ManualResetEvent done = new(false);
    private readonly object gate = new();
    private int pending;
    private bool running;
    private int waiting;

    public int Waiting => waiting;

    /// <summary>False after a time-out, which cancels nothing.</summary>
    public bool RaiseAndWait(double seconds)
    {
        done.Reset();
        lock (gate)
        {
            var ignored = revit.Settings.Events switch
            {
                "merge" => pending > 0,
                "drop" => pending > 0 || running,
                "queue" => false,
                var other => throw new ArgumentException($"Unknown event behaviour '{other}'."),
            };
            if (!ignored)
            {
                pending++;
                revit.Ui.Post(Execute);
            }
        }
        if (revit.Settings.LostWakeUps > 0)
        {
            // The add-in clears the signal after it raises the event, and a quick job ends in between.
            revit.Settings.LostWakeUps--;
            revit.Ui.Invoke(done.Reset);
        }
        Interlocked.Increment(ref waiting);
        var finished = done.WaitOne(TimeSpan.FromSeconds(seconds));
        Interlocked.Decrement(ref waiting);
        return finished;
    }

    private void Execute()
    {
        lock (gate)
        {
            pending--;
            running = true;
        }
        revit.Application.InApiContext(handler);
        lock (gate)
        {
            running = false;
            done.Set();
        }
    }
}
