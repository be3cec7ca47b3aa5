using System.Collections.Concurrent;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace ScriptHost;

internal delegate object Command(JObject parameters);

/// <summary>The add-in's framing: whatever one read returns is one JSON-RPC request.</summary>
internal sealed class WireServer(int port)
{
    private const int ReadSize = 8192;

    private readonly TcpListener listener = new(IPAddress.Loopback, port);
    private readonly ConcurrentDictionary<Socket, Thread> connections = new();
    private Func<string, Command> findCommand;

    public int Port => ((IPEndPoint)listener.LocalEndpoint).Port;

    public void Start(Func<string, Command> commands)
    {
        findCommand = commands;
        listener.Start();
        new Thread(Accept) { IsBackground = true }.Start();
    }

    public void DropOtherConnections()
    {
        foreach (var (socket, thread) in connections)
        {
            if (thread != Thread.CurrentThread)
                socket.Dispose();
        }
    }

    private void Accept()
    {
        while (true)
        {
            var socket = listener.AcceptSocket();
            var thread = new Thread(() => Serve(socket)) { IsBackground = true };
            connections[socket] = thread;
            thread.Start();
        }
    }

    private void Serve(Socket socket)
    {
        var buffer = new byte[ReadSize];
        try
        {
            using var stream = new NetworkStream(socket, ownsSocket: true);
            while (stream.Read(buffer) is var count and > 0)
                stream.Write(Encoding.UTF8.GetBytes(Answer(Encoding.UTF8.GetString(buffer, 0, count))));
        }
        catch (Exception error) when (error is IOException or ObjectDisposedException)
        {
            // The client left, or Revit restarted.
        }
        connections.TryRemove(socket, out _);
    }

    private string Answer(string text)
    {
        Request request;
        try
        {
            request = JsonConvert.DeserializeObject<Request>(text);
        }
        catch (JsonException)
        {
            return Error(null, -32700, "Invalid JSON");
        }
        if (request?.JsonRpc != "2.0" || string.IsNullOrEmpty(request.Method))
            return Error(null, -32600, "Invalid JSON-RPC request");
        if (findCommand(request.Method) is not { } command)
            return Error(request.Id, -32601, $"Method '{request.Method}' not found");
        try
        {
            var result = JToken.FromObject(command(request.Params as JObject ?? []));
            return JsonConvert.SerializeObject(new { result, jsonrpc = "2.0", id = request.Id });
        }
        catch (Exception error)
        {
            return Error(request.Id, -32603, error.Message);
        }
    }

    private static string Error(string id, int code, string message) =>
        JsonConvert.SerializeObject(new { error = new { code, message }, jsonrpc = "2.0", id });

    private sealed class Request
    {
        public string JsonRpc { get; set; }
        public string Method { get; set; }
        public JToken Params { get; set; }
        public string Id { get; set; }
    }
}
