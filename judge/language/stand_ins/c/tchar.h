/* Microsoft's generic text names, as they are in a project with one-byte characters. */
#pragma once

typedef char TCHAR, _TCHAR;
#define _T(text) text
#define TEXT(text) text
#define _tmain main
#define _tprintf printf
#define _tscanf scanf
#define _tscanf_s scanf_s
#define _tcslen strlen
#define _tcscmp strcmp
#define _tcscpy strcpy
#define _ttoi atoi
#define _tsetlocale setlocale
