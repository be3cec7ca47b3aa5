using System.Collections.Generic;
using System.Linq;

namespace RevitMcp
{
    // Status in conversation.py says what each means.
    enum Status { Done, Stored, NoProgram, NoRequest, Stranger, Expired, Withdrawn, Broken }

    // After its echo, a message is words of the form name=value:
    //   verb=hello
    //   verb=put            key, piece
    //   verb=read or write  job, ticket, key, program, request
    //   verb=recall         job, ticket
    class Message : Dictionary<string, string>
    {
        public readonly string Echo;

        public Message(object[] words)
        {
            Echo = (string)words[0];
            foreach (var pair in words.Skip(1).Select(word => ((string)word).Split(new[] { '=' }, 2)))
            {
                this[pair[0]] = pair[1];
            }
        }
    }
}
