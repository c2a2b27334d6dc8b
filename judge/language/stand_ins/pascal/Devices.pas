{$mode objfpc}

{ The judge loads this unit into every program. As in DOS and Windows, the file name CON then means
  the screen and the keyboard, and NUL means a file that is always empty. }
unit CowjudgeDevices;

interface

procedure Assign(out F: Text; const Name: RawByteString); overload;
procedure Assign(out F: Text; const Name: ShortString); overload;
procedure AssignFile(out F: Text; const Name: RawByteString); overload;
procedure AssignFile(out F: Text; const Name: ShortString); overload;

implementation

procedure Assign(out F: Text; const Name: RawByteString);
begin
  case UpCase(Name) of
    'CON', 'CONIN$', 'CONOUT$': System.Assign(F, '');
    {$ifdef unix} 'NUL': System.Assign(F, '/dev/null'); {$endif}
    else System.Assign(F, Name)
  end
end;

procedure Assign(out F: Text; const Name: ShortString); begin Assign(F, RawByteString(Name)) end;
procedure AssignFile(out F: Text; const Name: RawByteString); begin Assign(F, Name) end;
procedure AssignFile(out F: Text; const Name: ShortString); begin Assign(F, Name) end;

end.
