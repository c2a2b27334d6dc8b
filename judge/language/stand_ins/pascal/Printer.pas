{ Takes the place of Printer under the judge. The real unit opens a spool file as it starts. }
unit Printer;

interface

var
  Lst: Text;

implementation

begin
  Assign(Lst, {$ifdef Windows} 'NUL' {$else} '/dev/null' {$endif});
  Rewrite(Lst)
end.
