{ Plays correctly and very slowly: asks about every code in rising order, whatever the answers. }
program Example;

uses BowsCows;

var
  A, B, C, D: Integer;
  Bows, Cows: LongInt;

begin
  for A := 1 to 9 do
    for B := 1 to 9 do
      for C := 1 to 9 do
        for D := 1 to 9 do
          if (A <> B) and (A <> C) and (A <> D) and (B <> C) and (B <> D) and (C <> D) then
            Test(A * 1000 + B * 100 + C * 10 + D, Bows, Cows)
end.
