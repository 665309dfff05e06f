// Sets aside other libraries' macros whose names this one uses, until macros_back.inc.

// windows.h
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max

// Qt
#pragma push_macro("emit")
#undef emit
#pragma push_macro("slots")
#undef slots

// X11
#pragma push_macro("Bool")
#undef Bool
#pragma push_macro("Complex")
#undef Complex

// complex.h
#pragma push_macro("I")
#undef I

// Apple's AssertMacros.h
#pragma push_macro("check")
#undef check
#pragma push_macro("require")
#undef require
