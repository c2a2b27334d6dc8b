{ Bulls and Cows: always asks about the smallest code that fits every answer so far.
  Grade it with `cowjudge run guess.pas`; watch one game with `cowjudge debug guess.pas`. }
program Guess;

uses BowsCows;

const
  CodeCount = 9 * 8 * 7 * 6;

type
  TCode = array[1..4] of Byte;

var
  Candidates: array[1..CodeCount] of TCode;
  Count: Integer;

procedure ListAllCodes;
var
  A, B, C, D: Byte;
begin
  Count := 0;
  for A := 1 to 9 do
    for B := 1 to 9 do
      for C := 1 to 9 do
        for D := 1 to 9 do
          if (B <> A) and not (C in [A, B]) and not (D in [A, B, C]) then
          begin
            Inc(Count);
            Candidates[Count][1] := A;
            Candidates[Count][2] := B;
            Candidates[Count][3] := C;
            Candidates[Count][4] := D
          end
end;

{ Checks whether Secret would give this answer to Question. }
function Fits(const Secret, Question: TCode; Bulls, Cows: LongInt): Boolean;
var
  I, J: Integer;
begin
  for I := 1 to 4 do
    for J := 1 to 4 do
      if Secret[I] = Question[J] then
        if I = J then Dec(Bulls) else Dec(Cows);
  Fits := (Bulls = 0) and (Cows = 0)
end;

var
  Question: TCode;
  Bulls, Cows: LongInt;
  I, Kept: Integer;

begin
  Bulls := 0;
  Cows := 0;
  ListAllCodes;
  while Count > 0 do
  begin
    Question := Candidates[1];
    { Test does not return from the winning guess. }
    Test(Question[1] * 1000 + Question[2] * 100 + Question[3] * 10 + Question[4], Bulls, Cows);
    Kept := 0;
    for I := 1 to Count do
      if Fits(Candidates[I], Question, Bulls, Cows) then
      begin
        Inc(Kept);
        Candidates[Kept] := Candidates[I]
      end;
    Count := Kept
  end
end.
