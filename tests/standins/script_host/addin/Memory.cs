using System.IO;
using System.Runtime.InteropServices;

namespace ScriptHost;

internal static class Memory
{
    /// <summary>Bytes that stay once all garbage is collected and handed back to Linux.</summary>
    public static object Kept()
    {
        // A finalizer can free what only the next collection finds.
        for (int round = 0; round < 3; round++)
        {
            GC.Collect(GC.MaxGeneration, GCCollectionMode.Aggressive, blocking: true, compacting: true);
            GC.WaitForPendingFinalizers();
        }
        malloc_trim(0);
        var status = File.ReadAllLines("/proc/self/smaps_rollup").Select(line => line.Split(':'));
        long Bytes(string name) => 1024 * long.Parse(status.First(pair => pair[0] == name)[1].Replace("kB", ""));
        // .NET keeps the machine code that it makes in shared memory, mapped twice. Pss counts a page once.
        return new { all = Bytes("Pss_Anon") + Bytes("Pss_Shmem"), managed = GC.GetTotalMemory(false) };
    }

    [DllImport("libc")]
    private static extern int malloc_trim(nuint spare);
}
