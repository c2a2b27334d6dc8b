using System;
using System.Timers;

class Program
{
    static Timer unused;

    static void Main() { Console.WriteLine(1234); }
}
