/* Stands in for a Visual Studio project's precompiled header when that was not handed in. It has
   what people usually put there. */
#pragma once
#include "tchar.h"

#ifdef __cplusplus
#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>
#endif
