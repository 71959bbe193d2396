if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

" 'smartindent' is not used, because it moves comments to the margin.
setlocal indentexpr=PuzIndent() indentkeys=0},!^F,o,O
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

function! PuzIndent() abort
  let above = prevnonblank(v:lnum - 1)
  let code = substitute(getline(above), '\v"%(\\.|[^"\\])*"?|#.*', '', 'g')
  let levels = (code =~# '{[^}]*$') - (getline(v:lnum) =~# '^\s*}')
  return max([0, indent(above) + levels * shiftwidth()])
endfunction
