import type { WordTable } from "./table.ts";

export const en: WordTable = {
  buy:
    "add to cart,add to basket,add to bag,add to trolley,add to order,add to my cart,add to my basket,add to my bag," +
    "add to shopping cart,add to shopping bag,add to shopping basket,add item to cart,add to tote,buy,buy now,buy it now," +
    "purchase,order now,place bid,bid now,=add,=order",
  choose:
    "select size,select a size,select your size,choose size,choose a size,choose your size,select option*,choose option*," +
    "select an option,choose an option,make a selection,please select,select colo*,choose colo*",
  inStock:
    "in stock,instock,=available,available now,now available,available online,ready to ship,ready for dispatch,low stock," +
    "limited stock,only # left,# left in stock,# available,only a few left,last one,last few,stock available,ships today",
  soldOut:
    "out of stock,outofstock,sold out,soldout,=sold,unavailable,not available,not currently available,not in stock,no stock," +
    "no longer available,no longer in stock,no longer for sale,none in stock,none left,listing has ended,listing was ended",
  notYet:
    "coming soon,available soon,back soon,in stock soon,back in stock soon,awaiting stock,awaiting delivery,stock expected," +
    "stock due,due in,due soon,expected in stock,more on the way,on its way,restocking,not yet available,not yet released," +
    "launching soon,available from #,notify me,email me when,e mail me when,text me when,alert me when,tell me when," +
    "let me know when,get notified,join the waitlist,join waitlist,join the waiting list,register interest,register your interest",
  preOrder: "pre order*,preorder*,presale,pre sale,pre purchase",
  backOrder: "back order*,backorder*,available on backorder",
  discontinued: "discontinued,end of life,no longer made",
  pickUp:
    "pick up,pickup,collect,collection,in store*,instore,store,stores,branch*,curbside,showroom,delivery,shipping," +
    "your area,your location,your region,your postcode,your zip,gift wrap*,image,video,reviews,financing",
  condition:
    "if,when,once,until,unless,while,in case,hide,include,exclude,show only,filter,some,other,similar,may be,might be,often",
  not: "not,no,no longer,none,never,soon,isn t",

  price:
    "price,prices,our price,your price,online price,web price,cost,amount,only,just,for,or,at,is,pay,you pay,asking price,guide price,one time payment,one time purchase,one time,one off,in full,pay in full,outright,cash price",
  current:
    "now,now only,sale,on sale,sale price,special,special price,deal,deal price,today,today only,today s price,current," +
    "current price,new price,final price,offer,offer price,promo,promo price,reduced,reduced to,discounted," +
    "discounted price,discount price,clearance,current bid,# bid,# bids,buy it now price",
  former:
    "was,were,rrp,msrp,srp,mrp,m r p,list,list price,old price,original,originally,original price,orig,retail,retail price," +
    "recommended retail price,suggested retail price,suggested price,previous,previously,previous price,compare,compare at," +
    "compare at price,comparable value,before,instead of,down from,reduced from,typical,typical price,usually,valued at",
  regular:
    "regular,regular price,regularly,reg,normal,normal price,normally,standard price,full price,non member*,non member* price",
  lowestBefore:
    "lowest price in,lowest price of,lowest recent price,last lowest price,# day low*,# day best price,last # days",
  from: "from,starting at,starting from,starts at,prices from",
  openingBid: "starting bid,starting price,start price,opening bid",
  saving: "save,you save,saving,savings,you re saving,off,discount,rebate,reduced by,price drop",
  unitPrice: "unit price,price per unit,base price",
  per: "per",
  each: "each,ea,apiece,per item,per piece,per unit,per pack,per pair",
  instalment:
    "instalment*,installment*,payments of,payment of,# payments,monthly payment*,interest free,pay in #,pay later,financ*," +
    "as low as,for # months,over # months,apr,spread the cost,lease,split into",
  member:
    "app,only with,member,members,member* price,members pay,membership,club price,club,loyalty,cardholder*,card price,with card," +
    "subscribe,subscribers,subscription,subscribe and save,subscribe save,auto delivery,autoship,with code,use code," +
    "with coupon,coupon applied,after coupon,with voucher,in app,app price,student*,first order,new customers,with trade in,after rebate,vip,trade price",
  bulk: "# or more,# for,buy #,any #,when you buy,bulk,multibuy,multi buy,case of #,# units,wholesale,bundle,buy together,buy both",
  used: "used,refurbished,renewed,pre owned,preowned,second hand,open box,like new,b stock,other sellers,new and used,new used",
  delivery: "delivery,shipping,postage,p p,freight,handling,ships for,import charges,import fees",
  extra:
    "deposit,fee,fees,surcharge,warranty,protection,insurance,installation,assembly,gift wrap*,engraving,cashback,cash back," +
    "coupon*,voucher*,credit,earn,reward*,points,gift card,worth,orders over,orders above,order over,over,above,under,up to,spend," +
    "minimum order,subtotal,total,estimate*,approx*,donat*,service charge,bills",
  withTax:
    "inc vat,incl vat,including vat,includes vat,vat included,with vat,inc tax,incl tax,including tax,tax included,taxes included,inc gst,incl gst,gross,inclusive of all taxes",
  withoutTax:
    "ex vat,exc vat,excl vat,excluding vat,plus vat,without vat,before vat,vat excluded,ex tax,excl tax,excluding tax,before tax,ex gst,excl gst,plus gst,net,net price",
  perDay: "per day,a day,daily,per night,a night,nightly,=day,=night",
  perWeek: "per week,a week,weekly,pw,p w,pppw,=week,=wk",
  perMonth: "per month,a month,monthly,pcm,p m,per calendar month,per mo,=pm,=month,=mo,=mth",
  perYear: "per year,a year,yearly,annually,per annum,p a,=pa,=year,=yr",

  signIn: "sign in,signin,log in,login,log on",
  signOut: "sign out,signout,log out,logout,log off,signed in as,logged in as",
  noResults:
    "no results,no products,no items,no matches,no exact match*,nothing found,nothing matches,did not match any,could not find anything,couldn t find any*",
  notFound:
    "not found,no longer exists,does not exist,doesn t exist,can t be found,cannot be found,could not be found,couldn t be found,can t find,cannot find,couldn t find,could not find",
  related:
    "matching fewer words,fewer words,similar results,related results,other results,partial matches,close matches,similar listings,nearby results,results nearby,results from nearby,outside your search,beyond your search,from other areas,from a wider area,you might be interested,may interest you," +
    "you may also like,you might also like,you may like,you might like,related products,related items,similar products," +
    "similar items,customers also,also bought,also viewed,frequently bought,recently viewed,recommended for you,we recommend," +
    "complete the look,goes well with,pairs well with,more from,alternatives,try instead,consider this,popular right now,best sellers,bestsellers",
  otherPage:
    "=cart,=basket,=bag,=your cart,=your basket,=your bag,=my cart,=my basket,=my bag,=shopping cart,=shopping bag,=shopping basket," +
    "=your shopping cart,=checkout,=wish list,=wishlist,=my wishlist,=account,=my account,=your account,=home,=search,=error,=oops,=whoops,=sorry," +
    "=returns,=pricing,search results,search result,results for",
  botCheck:
    "are you a human,are you human,are you a robot,not a robot,robot or human,verify you are human,verify that you are human," +
    "verify you are a human,verifying you are human,you are a person,you re human,confirm you are human,checking your browser," +
    "verifying your browser,just a moment,security check,unusual traffic,unusual activity,automated access,automated requests," +
    "access denied,you have been blocked,request blocked,captcha,press and hold,press hold,characters you see,human verification",
  waitingRoom:
    "waiting room,you are in line,you are now in line,you re in line,in the queue,in a queue,place in line,number in line,virtual queue,estimated wait*,ahead of you",
  loading:
    "=loading,=please wait,loading products,loading results,enable javascript,javascript is required,requires javascript,javascript is disabled,turn on javascript,javascript enabled",
  age: "ago,just now,=today,=yesterday,posted today,posted yesterday,added today,added yesterday,listed today,listed yesterday",
  views:
    "# view,# views,views #,viewed # times,# watching,# watchers,# people are viewing,# people viewing,# visits,# hits",
  code: "sku,item no,item number,item code,item id,=item,product no,product number,product code,product id,article no,article number,art no,cat no,catalog number,catalogue number,stock no,stock code,part no,part number,ref,reference",
  brand: "brand,manufacturer",
};
