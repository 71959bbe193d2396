if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax sync minlines=500

" No word is reserved, so a keyword is one only at the start of a statement.
let s:start = '%(^|[;{}]@1<=)\s*'
let s:end = '[^[:space:],;{}"#]@!'
let s:name = '%([^[:space:];{}#"/()]+|"%(\\.|[^"\\])*")'
let s:kind = '%(rotation|sliding|checkers|graph|sequence|layout)'
" A region ends at its brace, or else before a line that starts with KIND NAME {.
let s:close = 'end=/}/ end=/\v^\ze\s*' . s:kind . '\s+' . s:name . '\s*\{/'

function! s:Statement(keywords, next) abort
  execute 'syntax match puzKeyword /\v' . s:start . '%(' . a:keywords . ')' . s:end . '/ contained'
        \ empty(a:next) ? '' : 'skipwhite nextgroup=' . a:next
endfunction

function! s:Value(group, words, next) abort
  execute 'syntax match' a:group '/\v%(' . a:words . ')' . s:end . '/ contained'
        \ empty(a:next) ? '' : 'skipwhite nextgroup=' . a:next
  execute 'highlight default link' a:group 'Constant'
endfunction

syntax match puzComment /#.*/ contains=@Spell
syntax match puzError /\v[[:alnum:]_']@1<=#+/
syntax region puzString start=/"/ end=/"/ end=/$/ contains=puzEscape
syntax match puzEscape /\C\\["\\n]/ contained
syntax cluster puzText contains=puzComment,puzError,puzString

execute 'syntax match puzUse /\v' . s:start . 'use' . s:end . '/'
execute 'syntax match puzIntroduction /\v' . s:start . '%(title|note)' . s:end . '/'
execute 'syntax match puzKind /\v' . s:start . s:kind . s:end . '/ skipwhite nextgroup=puzName'
execute 'syntax match puzName /\v' . s:name . '/ contained'
execute 'syntax region puzBody matchgroup=puzBrace start=/{/' s:close 'contains=@puzText,puzKeyword,puzPowers,puzRows'
execute 'syntax region puzRows matchgroup=puzBrace start=/{/' s:close
      \ 'contained contains=@puzText,puzArrow,puzCost,puzGap,puzWildcard'

call s:Statement('title|author|note|cells|board|piece|fen|edges|maze|diagonals|from|to|estimates|places|circle|oval|strands|fixed|cars|colours|scramble|without|up\s+to', '')
call s:Statement('layout', 'puzName')
call s:Statement('move', 'puzMove')
call s:Statement('expect', 'puzSubject,puzAmount,puzDepth')
call s:Statement('goal', 'puzGoal,puzDepth,puzGain')
call s:Statement('turn', 'puzSide')
call s:Statement('rules', 'puzRules')
call s:Statement('metric', 'puzMetric')
call s:Statement('grid', 'puzGrid')
call s:Statement('tiles', 'puzTiles')
call s:Statement('labels', 'puzLabels')

call s:Value('puzSubject', 'solution|tile|unsolvable|no-idle|last-move|unique%(\s+up\s+to\s+order)?', '')
call s:Value('puzOrder', 'up\s+to\s+order', '')
call s:Value('puzAmount', 'cost|count', 'puzNumber')
call s:Value('puzDepth', '%(win|no-cook|no-dual)%(\s+in)?', 'puzNumber')
call s:Value('puzGain', 'gain', 'puzNumber')
call s:Value('puzWithin', 'in', 'puzNumber')
call s:Value('puzGoal', 'same|cross|draw|%(white|black)\s+wins', '')
call s:Value('puzSide', 'white|black', '')
call s:Value('puzRules', 'english|international|russian|brazilian|pool|italian|spanish|czech', '')
call s:Value('puzMetric', 'steps|slides|routes', '')
call s:Value('puzGrid', 'square|hexagonal', '')
call s:Value('puzTiles', 'square|round|hexagonal|bars', '')
call s:Value('puzLabels', 'shown|hidden', '')

execute 'syntax match puzMove /\v' . s:name . '%(\s*\/\s*' . s:name . ')?/ contained'
syntax match puzNumber /\v\d+%(\.\d+)?/ contained skipwhite nextgroup=puzOrder,puzWithin
syntax match puzPowers /\v%(\)|\=[^;#]*\s)@200<=\s*powers\ze\s*%([;}#]|$)/ contained
syntax match puzCost /\v:@1<=\s*\d+%(\.\d+)?/ contained
syntax match puzArrow /->\|--/ contained
syntax match puzGap /\v\k@4<!\.|\.\k@!/ contained
syntax match puzWildcard /?/ contained

highlight default link puzArrow Operator
highlight default link puzBrace Delimiter
highlight default link puzComment Comment
highlight default link puzCost Number
highlight default link puzError Error
highlight default link puzEscape SpecialChar
highlight default link puzGap Comment
highlight default link puzIntroduction Keyword
highlight default link puzKeyword Keyword
highlight default link puzKind Structure
highlight default link puzMove Function
highlight default link puzName Identifier
highlight default link puzNumber Number
highlight default link puzPowers Constant
highlight default link puzString String
highlight default link puzUse Include
highlight default link puzWildcard Special

let b:current_syntax = 'puz'
