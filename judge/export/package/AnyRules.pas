{ Plays correctly and very slowly: asks about every code in rising order, whatever the answers. }
program Example;

uses BowsCows;

const
  CodeLength = 4;
  Digits: string = '123456789';
  Repeats = False; { Whether a digit may stand twice in a code. }

{ Asks about every code that starts with Prefix. Number is Prefix, read as a number. }
procedure AskAll(const Prefix: string; Number: LongInt);
var
  I: Integer;
  Bows, Cows: LongInt;
begin
  if Length(Prefix) = CodeLength then
    Test(Number, Bows, Cows)
  else
    for I := 1 to Length(Digits) do
      if Repeats or (Pos(Digits[I], Prefix) = 0) then
        AskAll(Prefix + Digits[I], Number * 10 + Ord(Digits[I]) - Ord('0'))
end;

begin
  AskAll('', 0)
end.
