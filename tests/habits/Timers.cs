using System;
using System.Runtime.Remoting.Messaging;
using System.Timers;

class Program
{
    static Timer unused;

    static void Main() { Console.WriteLine(1234); }
}
