{$mode objfpc}

{ Stands in for the console, sleep and timer calls of Delphi's Windows. Like Crt, it never waits. }
unit Windows;

interface

const
  STD_INPUT_HANDLE = DWord(-10); STD_OUTPUT_HANDLE = DWord(-11); STD_ERROR_HANDLE = DWord(-12);
  CP_UTF8 = 65001;
  FOREGROUND_BLUE = 1; FOREGROUND_GREEN = 2; FOREGROUND_RED = 4; FOREGROUND_INTENSITY = 8;
  BACKGROUND_BLUE = 16; BACKGROUND_GREEN = 32; BACKGROUND_RED = 64; BACKGROUND_INTENSITY = 128;

type
  BOOL = LongBool;
  UINT = DWord;
  TLargeInteger = Int64;
  TCoord = record X, Y: SmallInt end;
  COORD = TCoord;

function GetTickCount: DWord;
function GetTickCount64: QWord;
function QueryPerformanceCounter(out Count: Int64): BOOL;
function QueryPerformanceFrequency(out Frequency: Int64): BOOL;
function CharToOem(Source, Target: PChar): BOOL;

procedure Sleep(Milliseconds: DWord);
function GetStdHandle(Which: DWord): THandle;
function SetConsoleCP(CodePage: UINT): BOOL;
function SetConsoleOutputCP(CodePage: UINT): BOOL;
function SetConsoleTitle(Title: PChar): BOOL;
function SetConsoleTextAttribute(Console: THandle; Attributes: Word): BOOL;
function SetConsoleCursorPosition(Console: THandle; Position: TCoord): BOOL;

implementation

uses SysUtils;

function GetTickCount: DWord; begin Result := DWord(GetTickCount64) end;
function GetTickCount64: QWord; begin Result := SysUtils.GetTickCount64 end;
function QueryPerformanceCounter(out Count: Int64): BOOL; begin Count := GetTickCount64; Result := True end;
function QueryPerformanceFrequency(out Frequency: Int64): BOOL; begin Frequency := 1000; Result := True end;
function CharToOem(Source, Target: PChar): BOOL; begin StrCopy(Target, Source); Result := True end;

{$hints off}
procedure Sleep(Milliseconds: DWord); begin end;
function GetStdHandle(Which: DWord): THandle; begin Result := 1 end;
function SetConsoleCP(CodePage: UINT): BOOL; begin Result := True end;
function SetConsoleOutputCP(CodePage: UINT): BOOL; begin Result := True end;
function SetConsoleTitle(Title: PChar): BOOL; begin Result := True end;
function SetConsoleTextAttribute(Console: THandle; Attributes: Word): BOOL; begin Result := True end;
function SetConsoleCursorPosition(Console: THandle; Position: TCoord): BOOL; begin Result := True end;

end.
