# The headers' comments are plain text, where <, \, @, # and % mean nothing special.
\|^ *//| {
  s/[\\@#%]/\\&/g
  s/<([A-Za-z/])/\\<\1/g
}
# A plain comment states what holds for a file or a group of declarations, so it is shown too.
1s|^// |/// @file\n/// |
s#^( *)//( |$)#\1///\2#
