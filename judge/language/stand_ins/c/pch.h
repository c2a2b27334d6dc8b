/* For a project's precompiled header that was not handed in: what people usually put in it. */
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
