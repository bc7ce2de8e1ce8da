title: A proving ground
description: Pages that try the theme.
author: A. Writer
unchecked: ignore
macros:
  '\mex': '\operatorname{mex}'
  '\lots': 'a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t'
