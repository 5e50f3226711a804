# What forms, receipts and screens say. Each list is split at "|". {name} draws from another list or from
# the corpus; {#3} is three digits, {#2-6} two to six, {A2} two capitals, {a2} two small letters,
# {X4} capitals and digits, {1..12} a number in that range ({01..12} keeps the zero).
month: January|February|March|April|May|June|July|August|September|October|November|December
mon: Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec
day: Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday|Mon|Tue|Wed|Thu|Fri|Sat|Sun
date: >-
  {1..12}/{1..31}/{#2}|{01..31}/{01..12}/{1950..2040}|{01..12}/{01..31}/{#2}|{1950..2040}-{01..12}-{01..31}|
  {01..31}-{01..12}-{1990..2040}|{01..31}.{01..12}.{1950..2040}|{month} {1..31}, {1800..2040}|{01..31} {mon} {1950..2040}|
  {mon}. {1..31}, {1900..2040}|{01..31}-{mon}-{#2}|{mon} {01..31} '{#2}|{day}, {1..31} {month}|{1..12}-{1..31}-{#2}|{1..12}/{#2}
time: "{00..23}:{00..59}|{00..23}:{00..59}:{00..59}|{1..12}:{00..59} AM|{1..12}:{00..59}PM|{1..12}:{00..59}:{00..59} PM|{1..12}:{00..59} p.m.|{01..12}:{00..59}am"
amount: >-
  {0..9}.{#2}|{1..99}.{#2}|{1..99}.{#1}0|{1..999}.00|0.00|{1..999}.{#2}|{1..99},{#3}.{#2}|{1..999},{#3}|{1..99},{#2}|
  {1..9},{#3},{#3}|{1..999},000|0.{#2}|{1..99}.{#2}|.{#2}
currency: $|$|$|$|€|£|¥|RM|RM|USD|Rs.|S$|Rp|EUR|HK$
price: "{amount}|{amount}|{amount}|{currency}{amount}|{currency} {amount}|-{amount}|({amount})|{amount} {A1-2}|{amount}-"
number: >-
  {0..9}|{0..9}|{1..99}|{1..99}|{1..999}|{#4-6}|{0..99}.{#1}|{0..9}.{#2-4}|{1..100}%|{0..99}.{#1-2}%|({1..30})|{1..30}.|[{1..60}]|
  {1..99}-{1..999}|{1..9}/{1..16}|{1..199} / {1..20}|{0..20}%|-{0..9}.{#2}|+{1..99}|#{#1-5}|{1..9}.{1..9}.{1..9}|{1..30})|<{0..9}.{#2}|{1..99}th|{1..9}1st|{1..9}2nd
unit: mm|mm|mg|g|kg|ml|mL|L|mm|cm|m|km|oz|lb|lbs.|pcs|PCS|in.|ft|°C|°F|℃|μg|μm|mmol/L|mg/kg|kHz|MHz|V|W|Ω|GB|min|h|ppm|m²|m³|‰|¢|pk|ea
measure: "{1..999} {unit}|{1..999}{unit}|{0..99}.{#1-2} {unit}|{1..99}×{1..99}{unit}|{0..99}.{#1}±{0..9}.{#1}|{1..99}x{1..999}|{1..9}½|≥{1..99}|≤{0..9}.{#2}|{1..99}–{1..999}"
phone: >-
  ({#3}) {#3}-{#4}|{#3}-{#3}-{#4}|{#3}/{#3}-{#4}|0{#1-2}-{#7-8}|0{#1}-{#4} {#4}|+{1..99} {#2-3} {#3-4} {#4}|{#3}.{#3}.{#4}|1-800-{#3}-{#4}|({#3}){#3}-{#4}
code: >-
  {#6-13}|{#8}|{#6-18}|{#12-20}|000{#6-9}|{#2-4}0000{#1-5}|{#1-3}000000{#1-3}|{A1-3}{#4-10}|{A2-3}-{#3-7}|{#5-7}-{A1}|({#6-7}-{A1})|{X5-12}|
  {#2-4}-{#2-4}-{#2-5}|{A1-2}{#1-3}/{#2-6}|{A2-4}/{#4}/{#2-5}|{X4}-{X4}-{X4}|****{#4}|XXXXXX{#4}|{A1}{#1-3}|{A2-4}|{A1}.{A1}.|{A1}|{a1})|({a1})|
  {A1-2}{#2}{A1-2}{#2-4}|{A1}&{A1}|{A1}/{A1}|{a2-5}_{#1-4}.{a3}|{#1} {#6} {#6}
web: >-
  www.{word}{word}.com|{word}@{word}.com|{word}.{word}@{a3-7}.org|http://www.{word}.{a2-3}/{word}|{word}{#2-4}@{a2-6}.com|
  https://{word}.{word}.net/{a2-6}?id={#3}|{#6-10}@{a2-4}.com|www.{a3-8}.gov.{a2}|{a4-10}@{#3}.com.cn|C:\{word}\{word}.{a3}
person: "{names}|{names}|{A1}. {A1}. {surname}|{surname}, {A1}.{A1}.|Mr. {surname}|Dr. {A1}. {surname}|Ms. {names}|{names}, Esq.|{surname}"
value: "{date}|{date}|{time}|{date} {time}|{price}|{price}|{number}|{number}|{measure}|{phone}|{code}|{code}|{web}|{person}|{person}|{companies}|{addresses}|{Word}|{Word} {Word}|{answer}"
answer: Yes|No|N/A|None|n/a|X|x|Other|TBD|OK|Same|See attached|Approved|Pending|M|F|Y|N|-|--|*|?|□ Yes □ No|☑ Yes|□ {Word}|☑ {Word} □ {Word}|{Word} ☑|{Word}□|( )|I|II|III|IV|VI|IX|XII|iv|vii
dash: -|-|-|–|—
mark: 1|1|-|-|-|一|一|一|一|一|二|三|—|–|I|/|0|+|√|×|十|7
field: >-
  Name|Date|To|From|cc|Re|Subject|Address|City|State|Zip Code|Country|Phone|Telephone|Tel|Tel. No.|Fax|Fax No.|Facsimile|E-mail|Company|Title|
  Department|Division|Attention|Attn|Reference|Ref. No.|Account No.|Signature|Signed|Approved by|Prepared by|Requested by|Received|Reviewed by|
  Comments|Remarks|Notes|Description|Purpose|Objective|Summary|Results|Method|Project|Project No.|Code|Type|Brand|Product|Quantity|Size|Weight|Length|
  Color|Cost|Budget|Amount|Total|Balance|Rate|Period|Start Date|Due Date|Effective Date|Date of Birth|Age|Sex|Occupation|Employer|Location|Region|
  Contact|Client|Customer|Supplier|Vendor|Ship To|Bill To|Order No.|P.O. Box|Suite|Page|Pages|Number of Pages|Message|Instructions|Status|Sample|Lot No.|
  Batch|Serial No.|Model|Item|Category|Version|Revised|Form|Section|Part|Table|Figure|Fig.|Vol.|No.|Chapter|Appendix|Distribution|Confidential|
  Manager|Director|Office|Agency|Market|Test|Analysis|Specification|Estimate|Actual|Average|Year|Month|Week|Time|ID|Case No.|File|Policy No.|Source|
  {Word}|{Word} {Word}|{Word} No.|{Word} #|{Word}(s)|{Word}/{Word}|{Word} of {Word}|{Word} & {Word}|{Word} ({word})
till: >-
  Total|Total|Subtotal|Sub Total|Grand Total|Net Total|Total Amount|Total Sales|Total Qty|Total Due|Amount Due|Amount|Amt|Cash|Change|Tendered|Paid|Payment|
  Balance|Credit Card|Visa|Mastercard|Debit|Tax|Sales Tax|VAT|GST|{levy} {1..20}%|{levy} @{1..20}%|Total incl. {levy}|Total (excl. {levy})|Total Inclusive of {levy}|
  {levy} Summary|{levy} ID|{levy} Reg. No.|Tax Code|Tax Invoice|Invoice|Invoice No|Inv#|Receipt|Receipt #|Bill No|Doc No.|Order|Trans|Terminal|Cashier|Server|
  Salesperson|Counter|Table|Guests|Member|Points|Discount|Disc|Savings|Rounding|Rounding Adj|Service Charge|Tip|Qty|Price|Unit Price|U/Price|Item|Item(s)|Item Count|
  Description|Code|Date|Time|Tel|Fax|Store|Approval|Ref|Amount ({currency})|Tax({currency})|Deposit|Voucher|Refund|Dine In|Take Away
levy: VAT|GST|Tax|HST
courtesy: >-
  Thank you!|Thank you for shopping with us|Please come again|Have a nice day|Keep this receipt for returns|Goods sold cannot be returned or exchanged|
  No refunds after {7..30} days|Customer Copy|*** {till} ***|** {Word} {Word} **|Prices include {levy}|Terms and conditions apply|Visit us at {web}|-{till}-|***** {Word} {word} *****|=={Word} {word}==|<{till}>|{till} {0..20}% {word}:|{1..9}*{amount}|{amount}*{1..9}|{1..99} @ {amount}
goods: "{products}|{products} {measure}|{Word} {products}|{A2-4} {products}|{products} ({A1})|{products}/{products}|{A2-5} {A3-6} {measure}|{code} {products}|{Foreign} {Foreign}"
street: "No. {1..199}, {Foreign} {Foreign} {1..30}/{1..20},|{#5} {Foreign} {Foreign}, {Foreign}.|Lot {#2-4}-{A1} & {#2-4}, {Word} {Foreign}|{addresses}|{addresses}"
receipt: >-
  {till}|{till}|{till}:|{till} :|{till}: {price}|{till} {price}|{till} : {code}|{till}: {code}|{price}|{price}|{price}|{amount}|{amount}|{number}|{goods}|{goods}|
  {1..12} {goods}|{1..9} x {amount}|{1..9} X {amount} {amount}|{1..9} @ {price}|{code}|{date} {time}|Date: {date}|Tel: {phone}|{courtesy}|{companies}|{street}|
  {street}|{till} {till}|{A1-3}|{goods} {price}|{courtesy}|{person}|{Foreign} {Foreign} {A3} {A3}|{code} {code}|{web}|{A1-2} = {1..20}%|
  {0..9}|{0..1}|{amount} {0..1}|{amount}{a1}|@{1..9} X {currency} {amount}|{products} {1..99}0{unit}|{currency}|{till} #: {A1-3}00{#5-8}
form: >-
  {field}|{field}:|{field}:|{field}: {value}|{field}: {value}|{value}|{value}|{value}|{number}|{number}|{1..20}. {field} {word}|{field} {value}|{value} {value}|
  {person}, {person}|{value} - {value}|({word} {word})|Page {1..9} of {1..20}|{date} {time} {A2-5} {phone} P.{01..20}|• {Word} {word} {word}|{addresses}|{companies}|
  {counted}|{counted}
counted: >-
  {field}: {0..9}|{field} {0..9}|{till}: {0..1}|{Word} {0..9}|{Word}: 0|{Word} {1..999}|No. {1..999}|No. {#1-6}|p. {1..999}|{Word}. {1..99}|
  {1..9} {1..99} {0..9} {1..999}
greek: α|β|γ|δ|μ|π|Ω
relation: =|=|=|<|>|≤|≥|≈|≠|+|-|×|÷|±|→|/
science: >-
  {a1} {relation} {number}|{A1}({a1}) {relation} {a1}{0..9}|{greek} {relation} {measure}|{surname} et al. ({1900..2030})|[{1..40},{1..60}]|({surname}, {1900..2030})|
  {A1}{a1}{A1}{2..9}|{measure}|{measure}|Fig. {1..20}{a1}|pp. {1..400}-{1..999}|{a1}{relation}{a1}|({a1}, {a1})|i.e.,|e.g.,|{A2-4}s|{word}-{word}|{Word}®|{Word}™|© {1950..2030}|§ {1..99}|"{word}"|{word}'s

zh-date: "{1950..2040}年{1..12}月{1..31}日|{1990..2040}年{01..12}月{01..31}日|{1950..2040} 年 {1..12} 月 {1..31} 日|年 月 日|{1950..2040}.{1..12}.{1..31}|{1950..2040}-{01..12}-{01..31}|{1990..2040}年{1..12}月"
zh-numeral: 一|二|三|四|五|六|七|八|九|十
zh-capital: 零|壹|贰|叁|肆|伍|陆|柒|捌|玖
zh-unit: 元|万元|亿元|人|个|件|次|天|岁|年|月|号|米|公斤|吨|平方米|份|页|分|%
zh-marker: "{zh-numeral}、|（{zh-numeral}）|{1..20}、|{1..20}.|（{1..9}）|({1..9})|①|②|③|④|⑤|⑥|⑦|⑧|⑨|⑩|第{zh-numeral}条 |第{zh-numeral}章 |●|■|◆|★|▲|○|*|注：|图{1..9}-{1..9} |表{1..9} "
zh-field: >-
  姓名|性别|民族|籍贯|年龄|出生日期|出生年月|身份证号码|证件类型|证件号码|政治面貌|婚姻状况|健康状况|学历|学位|专业|毕业院校|工作单位|部门|职务|职称|职业|岗位|
  联系电话|手机|传真|电子邮箱|邮政编码|通讯地址|家庭住址|户籍所在地|联系人|申请人|负责人|法定代表人|经办人|审核人|签名|签字|盖章|（公章）|日期|填表日期|编号|序号|备注|说明|
  单位名称|企业名称|项目名称|统一社会信用代码|纳税人识别号|开户银行|账号|金额|合计|小计|大写|单价|数量|规格型号|单位|税率|税额|发票号码|开票日期|收款人|付款方式|有效期|
  申请理由|审批意见|基本情况|主要经历|起止时间|家庭成员|与本人关系|注册资本|类别|类型|名称|内容|其他|是|否|有|无|男|女|科室|诊断|结果|参考范围|保险期间|国籍|照片|
  {zh-word}|{zh-word}{zh-word}|{zh-word}{zh-word}|{zh-word}/{zh-word}|{zh-word}（{zh-word}）|{zh-word}及{zh-word}
zh-value: >-
  {zh-names}|{zh-names}|{zh-addresses}|{zh-addresses}|{zh-companies}|{zh-date}|{zh-date}|1{3..9}{#9}|{#6}19{#2}{01..12}{01..28}{#3}{X1}|0{#2-3}-{#7-8}|{1..9999}{zh-unit}|
  {amount}{zh-unit}|¥{amount}|{zh-capital}仟{zh-capital}佰{zh-capital}拾{zh-capital}元整|{zh-word}|{zh-word}{zh-word}|{code}|{web}|{measure}|{zh-choices}
zh-choices: "□{zh-word} □{zh-word}|□{zh-word} ☑{zh-word} □{zh-word}|□是 □否|{zh-word}□ {zh-word}□|☑{zh-word}|□{zh-field}|○{zh-word} ●{zh-word}|{zh-word}（ ）|是（√） 否（ ）|☑{zh-word} □{zh-word}|{zh-word}☑|□{1..9}.{zh-word}{zh-word}|√"
zh-form: >-
  {zh-field}|{zh-field}|{zh-field}|{zh-field}：|{zh-field}:|{zh-field}：{zh-value}|{zh-field}：{zh-value}|{zh-field} {zh-value}|{zh-value}|{zh-value}|{zh-value}|
  {zh-marker}{zh-word}{zh-word}{zh-word}|{zh-choices}|{zh-choices}|{zh-field} {field}|{zh-field}（{field}）：|{zh-word} {unit} {number} {number}|《{zh-word}{zh-word}{zh-word}》|第{1..20}页 共{1..40}页|
  {zh-word}{zh-word}申请表|【{zh-word}】{zh-word}|{zh-word}（{Word}）|〔{1990..2040}〕{1..99}号|二〇{zh-numeral}{zh-numeral}年{zh-numeral}月|「{zh-word}」|{zh-field} {zh-field}|
  {zh-bilingual}|{zh-bilingual}|{zh-bilingual}|{zh-field}：{#8-18}|{zh-field}{#8-18}|{zh-reference}
zh-bilingual: >-
  {field} {zh-field} {form}|{zh-field} {form}|{zh-field} {Word} {word} {word} {word}|{field} {word} {word} {zh-value}|
  {zh-marker}{zh-field} {field} of {word}|{zh-word}{zh-word}（{companies}）|{zh-field}/{field}: {value}|{receipt} {zh-field}
zh-reference: >-
  {zh-names}.{zh-word}{zh-word}{zh-word}[{A1}].{zh-word}：{zh-word}出版社，{1950..2030}：{1..400}.|
  [{1..60}] {zh-names}，{zh-names}.{zh-word}{zh-word}[{A1}].{zh-word}，{1950..2030}（{1..12}）|{zh-word}[{1..9}] □{zh-word}[{1..9}]
zh-insert: "{number}|{1..9999}{zh-unit}|{0..99}.{#1}%|{A2-5}|{Word}|{1950..2040}年|{measure}|“{zh-word}”|（{zh-word}）|、{zh-word}、|——|……|{1..99}～{1..999}|；|《{zh-word}》| {1..999} | {A2-4} "

# Numbers as every locale writes them, and strings in which no pattern can be assumed.
point: .|,
gap: ".|,| |'|’"
sign: "−|−|−|-|+|±"
grouped: >-
  {1..999}.{#3},{#2}|{1..999}.{#3},{#2}|{1..999},{#3}.{#2}|{1..999} {#3},{#2}|{1..999}'{#3}.{#2}|{1..99}’{#3}.{#2}|{1..99}.{#3}.{#3},{#2}|
  {1..99},{#2},{#3}.{#2}|{1..99},{#2},{#3}|{1..99} {#3} {#3}|{1..999}.{#3}|{1..99}.{#3}.{#3}|{0..999},{#1-3}|{0..999}.{#1-3}|{1..999},-|{1..999}.{#3},00|
  {1..99}.{#2}0.000,00|{1..999}{gap}{#3}{point}{#2}|{#1-3}{point}{#1-3}{point}{#1-3}|{#1-3}{gap}{#1-3}{gap}{#1-3}{point}{#1-3}|{1..99},{#3}.00|{1..9999}
money: ₹|₹|₹|₽|₽|₩|₩|₫|₺|₴|₪|฿|₱|₦|₸|€|€|£|¥|$
money-code: EUR|CHF|SEK|PLN|CZK|INR|BRL|kr|zł|Kč|Ft|lei|R$|TL|đ
local-date: "{01..31}.{01..12}.{1950..2040}|{1..31}. {1..12}. {1950..2040}|{1950..2040}/{01..12}/{01..31}|{1950..2040}. {1..12}. {1..31}.|{1..31}.{1..12}.{#2}|{0..23}.{00..59}|{0..23}h{00..59}"
local: >-
  {grouped}|{grouped}|{money}{grouped}|{money}{grouped}|{money}{amount}|{money} {grouped}|{grouped} {money}|{grouped} {money-code}|{money-code} {grouped}|
  {sign}{grouped}|{sign}{1..99}|{sign}{0..9}{point}{#1-2}|{0..99},{#1} %|{local-date}|№ {1..999}|Nº {1..99}|{1..9}ª|{0..89}°{00..59}′{00..59}″|{0..255}.{0..255}.{0..255}.{0..255}
bullet: •|•|◦|▪|►|◆|◇|✓|✗|※|▼|–|†|‡|¶
numbers: "{local}|{local}|{field}: {local}|{till} {local}|{local} {local}|{Word} {word} {local}|{sign}{0..99}|{bullet} {Word} {local}"
raised: ⁰|¹|¹|²|²|³|³|⁴|⁴|⁵|⁶|⁷|⁸|⁹
lowered: ₀|₁|₂|₂|₂|₃|₃|₄|₅|₆|₇|₈|₉
operator: −|−|∞|∑|∫|∂|∈|∩|∪|≡|∝|∠|⊥|∴|↔|⇒|√|≈|=|+
scripted: >-
  {word} {word}.{raised} {Word} {word}|{word} {1..2040}{point}{raised} {Word}|{Word} {word}{raised}{raised}|{word}{raised} {word}|{word} 10{raised} {word}|10{raised}{raised}|
  {0..9}.{#1-2} × 10⁻{raised}|{1..999} m{raised} {word}|{word} {1..999} cm{raised}|{A1}{lowered}{A1}{lowered}|{A1}{a1}{raised}⁺|{a1}{raised} {operator} {a1}{lowered}|
  {a1}ⁿ {operator} {greek}{lowered}|{raised} {Word} {word}|{word} {word} {word}.{raised}|{operator} {a1} {operator} {A1}′|{word} {A1-2}{lowered} {word}|{A1}{a1}⁻
leader: "{Word}{dots}{1..99}|{Word} {word}{dots}{1..400}|{1..9}.{1..9} {Word} {word}{dots}{1..99}|{field}{dots}|{goods}{dots}{price}|{dots}{1..99}"
comb: "{#4-12}|{#6-10}|{A3-10}|{X5-10}"
onset: b|p|m|f|d|t|n|l|g|k|h|j|q|x|zh|ch|sh|r|z|c|s|y|w|B|H|N|Zh|Sh|X
toned: ā|á|ǎ|ǎ|à|ē|é|ě|è|ī|í|ǐ|ǐ|ì|ō|ó|ǒ|ǒ|ò|ū|ú|ǔ|ǔ|ù|ǖ|ǘ|ǚ|ǜ
syllable: "{onset}{toned}|{onset}{toned}|{onset}{toned}n|{onset}{toned}ng|{onset}{toned}i|{onset}{toned}o|{onset}u{toned}n|{onset}i{toned}"
pinyin: "{syllable} {syllable}, {syllable}|{syllable}{syllable} {syllable}|{syllable} {syllable}{syllable} {syllable} {syllable}"
unknown: "\ufffd|\ufffd \ufffd|\ufffd \ufffd \ufffd|\ufffd \ufffd \ufffd \ufffd|\ufffd \ufffd \ufffd \ufffd \ufffd|{word} \ufffd {word}|\ufffd {number} \ufffd|{field}: \ufffd \ufffd|\ufffd \ufffd {Word}|\ufffd \ufffd, \ufffd \ufffd.|{price} \ufffd"
link: >-
  {web}|{web}|https://{word}.{word}.org/{word}/{word}_{word}.html|https://{word}.com/{a1-4}?{a2}={#2-5}&{word}={a2}|www.{word}.{a2-3}/{a3}/{word}|
  {word}_{word}@{word}.com|http://{word}.{a2}/~{a3-6}/{word}-{word}#{X3}|{Word} {word} {word}|{word}.{word}@{word}.net
source: >-
  {listing}|{listing}|{listing}|{listing}|{listing}|{listing}|__{word}__|{word}.__{word}__({word}_{word})|{word}@{a4}:~/{word}$ {a2-4} -{a1-3} --{word}|
  /{a3}/{word}/{word}_{#1}.{a2-3}|{word}[{0..9}] = {word}[:{word}_{word}]|if __{word}__ != {0..1}:|`{word}` {word} _{word}_
dialogue: "- {Word} {word} {word} {word}.|- {Word}, {word} {word}?|I {word} {word} {word}...|- I'll {word} {word} {word}!|{Word} {word}'s {word}."
reading: "{0..23}:{00..59}|{00..23}:{00..59}:{00..59}|{0..999}.{#1}|{0..9}.{#2-3}|{#2-6}|{#1-2}1{#1-2}|1{#1-3}|-{0..99}.{#1}|{#1}1.{#1-2}|{#1-3}.1{#1}|1{0..2}:{00..59}"
# A word of running text, {}, as books punctuate it.
punctuated: >-
  "{}|"{}|{},"|{}."|"{}"|{};|{}:|{}?|{}!|{}--and|{}--a|{}--the|‘{}
filler: "<|<<|<<<|<<<<<|<<<<<<<<|<<<<<<<<<<<<<|<<<<<<<<<<<<<<<<<<"
mrz: >-
  P<{A3}{A4-9}<<{A3-7}<{A3-8}{filler}|{A1-2}{#7-8}{A3}{#7}{A1}{#7}{filler}{#1-2}|{A1}<{A3}{X9}{#1}{filler}|{#7}{A1}{#7}{A3}{filler}{#1}|{A4-9}<<{A3-8}{filler}{filler}|
  {#4-6}{A2}O{#4-7}{filler}0{#1}
# For languages other than English and Simplified Chinese. {own} and {own-names} are in the line's language.
own-form: >-
  {own-names}|{own-names}|{own-names}|{own-names}|{Own}|{Own}|{Own}:|{Own}: {local}|{Own} {own} {local}|{Own}: {own-names}|{1..9}.{1..9} {Own} {own}|
  {bullet} {Own} {own}|{own} ({Word}) {own}|{own} {Word} {own} {A2-4}|«{Own} {own}»|„{Own}“ — {own}|{Own} {own} № {1..999}
designator: "{A1}{1..9}|{A1}{1..999}|{A2}{1..99}|{1..999}|{A1}"
