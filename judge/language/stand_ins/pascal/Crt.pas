{$mode objfpc}

{ Stands in for Crt under the judge, where there is no screen, speaker or keyboard.
  It prints no escape code and never waits. }
unit Crt;

interface

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256;
  C40 = CO40; C80 = CO80;

  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12;
  LightMagenta = 13; Yellow = 14; White = 15; Blink = 128;

  ConsoleMaxX = 1024; ConsoleMaxY = 1024;

type
  TCrtCoord = 1..255;

var
  CheckBreak: Boolean = True;
  CheckEOF: Boolean = False;
  CheckSnow: Boolean = False;
  DirectVideo: Boolean = False;
  LastMode: Word = CO80;
  TextAttr: Byte = LightGray;
  WindMin: Word = 0;
  WindMax: Word = 24 * 256 + 79;
  WindMinX: DWord = 1;
  WindMinY: DWord = 1;
  WindMaxX: DWord = 80;
  WindMaxY: DWord = 25;
  ScreenWidth: LongInt = 80;
  ScreenHeight: LongInt = 25;

procedure AssignCrt(var F: Text);
function KeyPressed: Boolean;
function ReadKey: Char;

function WhereX: Byte;
function WhereY: Byte;
function WhereX32: DWord;
function WhereY32: DWord;

procedure ClrEol;
procedure ClrScr;
procedure CursorBig;
procedure CursorOff;
procedure CursorOn;
procedure Delay(MS: LongInt);
procedure DelLine;
procedure GotoXY(X, Y: LongInt);
procedure GotoXY32(X, Y: DWord);
procedure HighVideo;
procedure InsLine;
procedure LowVideo;
procedure NormVideo;
procedure NoSound;
procedure Sound(Hz: LongInt);
procedure TextBackground(Color: LongInt);
procedure TextColor(Color: LongInt);
procedure TextMode(Mode: LongInt);
procedure Window(X1, Y1, X2, Y2: LongInt);
procedure Window32(X1, Y1, X2, Y2: DWord);

implementation

const
  { A key is "pressed" once in this many calls. That ends a loop that waits for a key, but does not
    stop a program that checks on each move whether its user wants to quit. }
  CallsPerKey = 50000;

type
  TTextAction = procedure(var F: TextRec);

var
  Polls: LongInt = 0;
  KeysRead: LongInt = 0;
  OpenStandard: TTextAction;

function KeyPressed: Boolean;
begin
  Polls := (Polls + 1) mod CallsPerKey;
  Result := Polls = 0
end;

{ Returns Enter at first. Later it returns each key in turn, in case the program waits for one. }
function ReadKey: Char;
begin
  if KeysRead < CallsPerKey then Result := #13 else Result := Chr(KeysRead - CallsPerKey);
  KeysRead := (KeysRead + 1) mod (CallsPerKey + 256)
end;

{ With the real Crt every Write shows at once, so a program that uses it never flushes. }
procedure Unbuffer(var F: TextRec);
begin
  if F.Mode = fmOutput then F.FlushFunc := F.InOutFunc
end;

procedure OpenUnbuffered(var F: TextRec);
begin
  OpenStandard(F);
  Unbuffer(F)
end;

procedure AssignCrt(var F: Text);
begin
  Assign(F, '');
  OpenStandard := TTextAction(TextRec(F).OpenFunc);
  TextRec(F).OpenFunc := @OpenUnbuffered
end;

function WhereX: Byte; begin Result := 1 end;
function WhereY: Byte; begin Result := 1 end;
function WhereX32: DWord; begin Result := 1 end;
function WhereY32: DWord; begin Result := 1 end;

{$hints off}
procedure ClrEol; begin end;
procedure ClrScr; begin end;
procedure CursorBig; begin end;
procedure CursorOff; begin end;
procedure CursorOn; begin end;
procedure Delay(MS: LongInt); begin end;
procedure DelLine; begin end;
procedure GotoXY(X, Y: LongInt); begin end;
procedure GotoXY32(X, Y: DWord); begin end;
procedure HighVideo; begin end;
procedure InsLine; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure NoSound; begin end;
procedure Sound(Hz: LongInt); begin end;
procedure TextBackground(Color: LongInt); begin end;
procedure TextColor(Color: LongInt); begin end;
procedure TextMode(Mode: LongInt); begin end;
procedure Window(X1, Y1, X2, Y2: LongInt); begin end;
procedure Window32(X1, Y1, X2, Y2: DWord); begin end;

initialization
  Unbuffer(TextRec(Output))
end.
