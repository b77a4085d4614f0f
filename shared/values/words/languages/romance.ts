import type { WordTable } from "./table.ts";

/** French. */
export const fr: WordTable = {
  buy:
    "ajouter au panier,ajoutez au panier,ajoute au panier,ajout au panier,ajouter à mon panier," +
    "ajouter à votre panier,ajouter dans le panier,ajouter au chariot,ajouter au sac,ajouter à mon sac," +
    "mettre au panier,mettre dans le panier,mettre dans mon panier,=au panier,acheter,acheter maintenant," +
    "achetez maintenant,achat immédiat,j achète,je commande,commander maintenant,enchérir,=ajouter,=j ajoute," +
    "=commander",
  choose:
    "choisir une taille,choisir ma taille,choisir la taille,choisissez votre taille,choisissez une taille," +
    "sélectionne* une taille,sélectionne* votre taille,choisir une option,choisir des options,choisir les options," +
    "choix des options,sélectionne* les options,choisir une couleur,veuillez sélectionner,veuillez choisir",
  inStock:
    "en stock,=disponible,=disponibles,=dispo,disponible en ligne,disponible immédiatement,disponible maintenant," +
    "disponibilité immédiate,produit disponible,article disponible,en inventaire,stock faible,stock limité," +
    "stock bas,plus que # article*,plus que # exemplaire*,il ne reste que #,il ne reste plus que #,# disponible*," +
    "derniers articles,dernières pièces,dernière pièce,bientôt épuisé*,presque épuisé*,prêt à être expédié," +
    "prêt à expédier",
  soldOut:
    "épuisé,épuisée,épuisés,épuisées,rupture de stock,en rupture,=rupture,rupture temporaire,hors stock," +
    "indisponible*,non disponible*,pas disponible*,n est plus disponible,ne sont plus disponibles,=plus disponible," +
    "pas en stock,=plus en stock,n est plus en stock,plus de stock,pas de stock,aucun stock,victime de son succès," +
    "rupture d inventaire,=vendu,=vendue,vente terminée",
  notYet:
    "bientôt disponible*,disponible bientôt,disponible prochainement,prochainement disponible,=prochainement," +
    "bientôt de retour,bientôt en stock,de retour bientôt,arrive bientôt,en réapprovisionnement," +
    "en cours de réapprovisionnement,en cours d approvisionnement,en réassort,en arrivage,pas encore disponible," +
    "à paraître,disponible à partir du,prévenez moi,me prévenir,m avertir,avertissez moi,m alerter,alertez moi," +
    "être alerté*,être averti*,être prévenu*,m aviser,créer une alerte",
  preOrder: "précommand*,pré command*,prévente,pré vente",
  backOrder: "sur commande,disponible sur commande,commande en souffrance,en reliquat,commande spéciale",
  discontinued:
    "plus commercialisé*,plus fabriqué*,produit arrêté,fin de commercialisation,discontinué*,rupture définitive," +
    "définitivement épuisé*",
  pickUp:
    "retrait,retirer,magasin*,en boutique,click collect,drive,ramassage,cueillette,succursale*,point relais," +
    "livraison,code postal,emballage cadeau,image,avis",
  condition:
    "si,quand,lorsque,lorsqu,dès que,dès qu,en cas,jusqu à épuisement,dans la limite,masquer,afficher,filtre*," +
    "certains,autres,similaires",
  not: "non,pas,n est plus,aucun,aucune,jamais,bientôt",

  price: "prix,notre prix,votre prix,prix web,prix internet,prix en ligne,tarif,montant,comptant,seulement,pour,ou",
  current:
    "maintenant,prix actuel,le prix actuel est,nouveau prix,prix soldé,prix de solde,prix promo*,prix en promotion," +
    "prix réduit,prix remisé,prix spécial,prix de vente,prix final,prix après remise,promo,promotion,soldes," +
    "en solde,offre spéciale,vente flash,enchère actuelle",
  former:
    "au lieu de,ancien prix,prix initial,le prix initial était,prix d origine,prix original,à l origine,prix barré," +
    "prix conseillé,prix de vente conseillé,prix public,prix public conseillé,prix recommandé," +
    "prix de vente recommandé,prix catalogue,prix de référence,prix de comparaison,prix précédent,prix avant remise," +
    "prix de détail suggéré,prix neuf,pvc,ppc,pvpc,pdsf,=avant,auparavant,était,initialement",
  regular:
    "prix habituel,prix normal,prix régulier,prix standard,prix courant,prix ordinaire,prix de base,tarif normal," +
    "habituellement,rég,prix non adhérent",
  lowestBefore: "prix le plus bas,prix plus bas,# derniers jours,meilleur prix sur # jours",
  from: "à partir de,=dès",
  openingBid: "prix de départ,mise à prix",
  saving: "économisez,économie,économies,économiser,remise,réduction,rabais,épargnez",
  unitPrice: "prix unitaire,prix au kilo,prix au kg,prix au litre,prix au mètre,prix par unité",
  per: "par,=le,=au",
  each: "l unité,à l unité,par pièce,la pièce,par unité,chacun,chacune,la paire,=pièce,=unité",
  instalment:
    "mensualité*,en # fois,# fois,# x sans frais,sans frais,en plusieurs fois,versements,échéances,# paiements," +
    "financement,à crédit,taeg,pendant # mois,sur # mois",
  member:
    "adhérent*,prix adhérent*,membre,membres,prix membre*,prix club,fidélité,avec la carte,prix carte,avec le code," +
    "abonné*,abonnement,abonnez vous,première commande,après remboursement,avec reprise",
  bulk:
    "lot de #,les #,# pour,par #,# achetés,dès # pièces,à partir de # pièces,à partir de # unités,dégressif*," +
    "prix de gros",
  used:
    "d occasion,occasion,occasions,reconditionné*,seconde main,comme neuf,remis à neuf,usagé,boîte ouverte," +
    "autres vendeurs",
  delivery: "livraison,frais de port,frais de livraison,frais d envoi,frais d expédition,expédition,port",
  extra:
    "éco part*,écopart*,écotaxe,éco taxe,éco contribution,écocontribution,écofrais,deee,copie privée,consigne," +
    "caution,acompte,frais,supplément,garantie,assurance,installation,montage,cagnott*,bon d achat,carte cadeau," +
    "points,d achat,d achats,offerte dès,gratuite dès,offerte à partir de,gratuite à partir de,d une valeur de," +
    "jusqu à,sous total,total,charges",
  withTax:
    "ttc,t t c,tvac,tva incluse,tva comprise,tva incl,incl tva,avec tva,tva # incluse,taxe* incluse*," +
    "taxe* comprise*,toutes taxes comprises,avec taxes",
  withoutTax:
    "ht,h t,htva,hors taxe*,hors tva,sans tva,tva non incluse,tva non comprise,tva exclue,tva en sus,excl tva," +
    "taxes en sus,taxe* non incluse*,avant taxes,plus taxes",
  perDay: "par jour,par nuit,la nuit,=jour,=nuit",
  perWeek: "par semaine,la semaine,hebdomadaire,=semaine,=sem",
  perMonth: "par mois,mensuel,mensuellement,=mois",
  perYear: "par an,par année,annuel,annuellement,=an,=année",

  signIn: "se connecter,connexion,connectez vous,me connecter,s identifier,identifiez vous",
  signOut: "déconnexion,se déconnecter,me déconnecter,connecté en tant que",
  noResults: "aucun résultat,aucun produit,aucun article,pas de résultat*,aucune annonce",
  notFound: "introuvable,non trouvé*,n existe pas,n existe plus,pas été trouvée",
  related:
    "moins de mots,résultats similaires,annonces similaires,résultats proches,à proximité,aux alentours," +
    "produits similaires,articles similaires,produits apparentés,produits associés,vous aimerez aussi," +
    "vous aimerez peut être,vous pourriez aussi aimer,vous pourriez également aimer,ont également acheté," +
    "ont aussi acheté,achetés ensemble,récemment consultés,vus récemment,dans la même catégorie,complétez le look," +
    "nous vous recommandons",
  otherPage:
    "=panier,=mon panier,=votre panier,=paiement,=liste de souhaits,=mes favoris,=mon compte,=accueil,=recherche," +
    "=erreur,résultat* de recherche,résultat* de la recherche,résultats pour",
  botCheck:
    "pas un robot,êtes un humain,êtes humain,accès refusé,vérification de sécurité,vérification de votre navigateur," +
    "trafic inhabituel,vous avez été bloqué",
  waitingRoom: "salle d attente,file d attente,temps d attente estimé",
  loading: "=chargement,=chargement en cours,=veuillez patienter,active* javascript,javascript est désactivé",
  age: "il y a #,il y a une heure,il y a un jour,à l instant,=aujourd hui,=hier",
  views: "# vues,vu # fois,# personnes regardent,# personnes consultent,# visites",
  code: "id produit,id du produit,référence,réf,ugs,code produit,code article,numéro d article,n d article",
  brand: "marque,fabricant",
};

/** Spanish. */
export const es: WordTable = {
  buy:
    "añad* al carr*,agreg* al carr*,añad* a la cesta,agreg* a la cesta,añad* a la bolsa,agreg* a la bolsa," +
    "añad* a mi cesta,añad* a mi bolsa,agreg* a mi bolsa,añad* a mi carr*,agreg* a mi carr*,agreg* a tu carr*," +
    "agreg* a la canasta,agregar a bolsa,añadir a cesta,sumar al carrito,=al carrito,=a la cesta,comprar," +
    "comprar ahora,compra ahora,compra ya,cómpralo ya,lo quiero,pedir ahora,pujar,=añadir,=agregar",
  choose:
    "selecciona* talla,selecciona* una talla,selecciona tu talla,elige tu talla,elige una talla,elegir talla," +
    "elegí tu talle,seleccion* opciones,elegir opciones,elige una opción,seleccion* una opción,elige un color," +
    "selecciona* un color",
  inStock:
    "en stock,hay stock,con stock,stock disponible,en existencia*,hay existencias,=disponible,=disponibles," +
    "# disponible*,disponible online,disponible en línea,disponible ahora,ya disponible,producto disponible," +
    "disponibilidad inmediata,entrega inmediata,envío inmediato,últimas unidades,última unidad,último disponible," +
    "última disponible,pocas unidades,solo queda* #,quedan #,bajas existencias,pocas existencias,casi agotado," +
    "listo para enviar",
  soldOut:
    "agotad*,sin stock,sin existencia*,fuera de stock,no hay stock,no hay existencias,no disponible*," +
    "no está disponible,no están disponibles,no se encuentra disponible,indisponible,sin disponibilidad," +
    "sin inventario,no está en stock,no tenemos stock,no quedan unidades,=vendido,=vendida,publicación pausada," +
    "publicación finalizada",
  notYet:
    "próximamente,disponible próximamente,disponible pronto,pronto disponible,=muy pronto,disponible en breve," +
    "aún no disponible,todavía no disponible,en reposición,disponible a partir del,avísame,avisadme,avisarme," +
    "avíseme,notifícame,notificarme,lista de espera",
  preOrder: "preventa,pre venta,preorden*,pre orden*,precompra*,pedido anticipado,reserva ya,reservar ahora,=reservar",
  backOrder:
    "bajo pedido,sobre pedido,a pedido,por encargo,disponible bajo pedido,disponible para reserva,pedido pendiente",
  discontinued: "descatalogad*,descontinuad*,discontinuad*,ya no se fabrica,fuera de catálogo",
  pickUp:
    "recog*,retiro,retira,retirar,en tienda,tiendas,sucursal*,tienda física,despacho,a domicilio,tu zona," +
    "código postal,imagen",
  condition:
    "cuando,en cuanto,en caso,si está,si no,si hay,hasta agotar,hasta fin de,mientras,ocultar,mostrar,filtr*," +
    "algunos,otros,similares",
  not: "no,ya no,sin,ningún,nunca,pronto",

  price:
    "precio,precios,nuestro precio,tu precio,precio web,precio online,precio internet,al contado,de contado," +
    "precio contado,importe,solo,por solo",
  current:
    "ahora,precio actual,el precio actual es,nuevo precio,precio de oferta,precio oferta,precio en oferta,oferta," +
    "en oferta,precio de venta,precio especial,precio rebajado,precio reducido,precio promocional," +
    "precio de promoción,precio con descuento,precio final,rebajado,rebajas,promoción,hoy,puja actual",
  former:
    "antes,precio anterior,anterior,precio antiguo,precio original,el precio original era,originalmente," +
    "precio inicial,precio de lista,precio lista,precio recomendado,precio de venta recomendado,pvp recomendado," +
    "pvpr,pvr,precio sugerido,precio de referencia,precio sin descuento,precio tachado,en lugar de,en vez de,=era," +
    "costaba",
  regular:
    "precio habitual,precio normal,precio regular,precio estándar,precio base,normal,normalmente,habitual,pvp,p v p",
  lowestBefore: "precio más bajo,precio mínimo,últimos # días",
  from: "desde,a partir de,precio de salida",
  saving: "ahorra,ahorras,ahorre,ahorro,descuento,dto,dcto,rebaja de",
  unitPrice: "precio unitario,precio por unidad,precio por kilo,precio por litro",
  per: "por",
  each: "cada uno,cada una,c u,por unidad,la unidad,por pieza,=ud,=unidad,=pieza",
  instalment:
    "cuota,cuotas,plazos,mensualidades,meses sin intereses,sin interés,sin intereses,msi,# pagos,financia*,tae," +
    "en # meses,quincenal*",
  member:
    "socio,socios,precio socio*,miembros,precio club,con tarjeta,con tu tarjeta,precio tarjeta,con cupón," +
    "con el código,con código,suscripción,suscríbete,en la app,primera compra,con transferencia,por transferencia," +
    "en efectivo",
  bulk: "# o más,# por,llevando #,lleva #,comprando #,a partir de # unidades,# unidad al,por mayor,mayorista,mayoreo",
  used: "usado,usada,usados,segunda mano,reacondicionad*,seminuev*,de ocasión,como nuevo,caja abierta,otros vendedores",
  delivery: "envío,envíos,gastos de envío,portes,entrega,despacho,flete",
  extra:
    "fianza,depósito,ecotasa,canon digital,recargo,comisión,garantía,seguro,instalación,montaje,cupón," +
    "tarjeta regalo,puntos,reembolso,valorado en,superiores a,mayores a,gratis a partir de,gratis desde," +
    "pedido mínimo,hasta,subtotal,total",
  withTax:
    "iva incluido,iva incl,iva inc,con iva,c iva,incluye iva,incl iva,incluido iva,incluido el iva,iva # incluido," +
    "impuesto* incluido*,impuestos incl,con impuestos,incluye impuestos,igv incluido,incluye igv,inc igv," +
    "igic incluido",
  withoutTax:
    "sin iva,s iva,más iva,iva no incluido,iva no incl,no incluye iva,iva excluido,iva excl,excl iva,antes de iva," +
    "sin impuestos,impuestos excluidos,impuestos excl,impuestos no incluidos,antes de impuestos,más impuestos," +
    "sin igv,más igv,neto,precio neto",
  perDay: "por día,al día,diario,por noche,la noche,=día,=noche",
  perWeek: "por semana,a la semana,semanal,semanales,=semana",
  perMonth: "al mes,por mes,cada mes,mensual,mensuales,=mes",
  perYear: "al año,por año,anual,anuales,=año",

  signIn: "iniciar sesión,inicia sesión,inicie sesión,identifícate,=acceder,=ingresar",
  signOut: "cerrar sesión,cierra sesión,desconectar*,=salir",
  noResults:
    "sin resultados,no hay resultados,ningún resultado,no se encontraron,no se han encontrado,no hay productos," +
    "ningún producto,no encontramos resultados",
  notFound:
    "no encontrad*,no existe,no se encontró la página,no se ha encontrado la página,no podemos encontrar," +
    "no pudimos encontrar",
  related:
    "menos palabras,resultados similares,anuncios similares,resultados cercanos," +
    "productos relacionados,productos similares,artículos similares,también te puede*,también te podría*," +
    "te puede interesar,te podría interesar,también compraron,también vieron,comprados juntos,vistos recientemente," +
    "te recomendamos,completa tu look",
  otherPage:
    "=carrito,=tu carrito,=mi carrito,=carrito de compras,=cesta,=mi cesta,=tu cesta,=finalizar compra," +
    "=lista de deseos,=mi cuenta,=inicio,=buscar,resultados de búsqueda,resultados de la búsqueda,resultados para",
  botCheck:
    "no soy un robot,no eres un robot,eres humano,es un ser humano,eres un ser humano,acceso denegado," +
    "verificación de seguridad,tráfico inusual",
  waitingRoom: "sala de espera,cola virtual,fila virtual,estás en la cola,estás en la fila,tiempo de espera estimado",
  loading: "=cargando,=por favor espere,=espere por favor,activa* javascript,habilit* javascript",
  age: "hace #,hace un momento,hace una hora,hace un día,publicado hoy,publicado ayer,=ayer",
  views: "# visitas,# vistas,# visualizaciones,visto # veces,# personas están viendo,# personas viendo",
  code: "id producto,id del producto,referencia,ref,código de producto,código del producto,código de artículo,número de artículo,=código,cód",
  brand: "marca,fabricante",
};

/** Portuguese, of Portugal and Brazil. */
export const pt: WordTable = {
  buy:
    "adicion* ao carrinho,adicion* no carrinho,adicion* ao cesto,adicion* à cesta,adicion* à sacola," +
    "adicion* na sacola,adicion* ao saco,adicionar ao meu carrinho,colocar no carrinho,colocar na sacola," +
    "juntar ao carrinho,incluir no carrinho,add ao carrinho,comprar,comprar agora,compre agora,compre já,eu quero," +
    "encomendar agora,dar lance,licitar,=adicionar,=encomendar",
  choose:
    "selecion* o tamanho,selecion* um tamanho,selecionar tamanho,escolh* o tamanho,escolh* um tamanho," +
    "escolh* uma opção,selecion* uma opção,escolher opções,selecionar opções,ver opções,escolh* a cor",
  inStock:
    "em stock,em estoque,=disponível,=disponíveis,# disponível,# disponíveis,disponível online,disponível agora," +
    "já disponível,produto disponível,estoque disponível,stock disponível,pronta entrega,disponibilidade imediata," +
    "envio imediato,entrega imediata,últimas unidades,última unidade,última peça,poucas unidades,resta* apenas #," +
    "só resta* #,restam #,estoque baixo,stock baixo,stock reduzido,stock limitado,quase esgotado",
  soldOut:
    "esgotad*,esgotou,indisponível,indisponíveis,não disponível,não está disponível,não está mais disponível," +
    "não se encontra disponível,sem stock,sem estoque,fora de stock,fora de estoque,fora do estoque,rutura de stock," +
    "ruptura de stock,não há stock,não temos em estoque,=em falta,=vendido,anúncio pausado,anúncio finalizado",
  notYet:
    "=em breve,=brevemente,disponível em breve,disponível brevemente,brevemente disponível,ainda não disponível," +
    "aguardando estoque,aguarda stock,em reposição,avise me,avisa me,avisem me,avisar me,me avise,avisar quando," +
    "notifique me,notificar me,quero ser avisado,lista de espera",
  preOrder: "pré venda,pré encomend*,pré reserva*,pré compra,pré lançamento",
  backOrder: "sob encomenda,por encomenda,disponível por encomenda,disponível sob encomenda,encomenda pendente",
  discontinued: "descontinuad*,fora de linha,saiu de linha,fora de catálogo",
  pickUp:
    "retirada,retire,retirar,levantamento,levantar,recolha,na loja,em loja,lojas,loja física,cep,sua região," +
    "código postal,imagem",
  condition:
    "quando,assim que,caso,se estiver,se houver,enquanto,até durar*,limitado ao,ocultar,mostrar,filtr*,alguns," +
    "outros,semelhantes",
  not: "não,já não,não mais,sem,nenhum,em breve",

  price: "preço,preços,nosso preço,seu preço,preço online,valor,apenas,só,ou,à vista",
  current:
    "agora,=por,por apenas,preço atual,preço actual,o preço atual é,novo preço,preço promocional,preço de promoção," +
    "preço em promoção,preço de saldo,preço de venda,preço especial,preço de oferta,preço com desconto," +
    "preço reduzido,preço final,promoção,oferta,saldo,saldos,lance atual",
  former:
    "=de,antes,=era,preço anterior,preço antigo,preço original,o preço original era,originalmente,preço inicial," +
    "preço de tabela,preço de lista,preço recomendado,preço de venda recomendado,pvp recomendado,pvpr,pvr," +
    "preço sugerido,preço de referência,preço sem desconto,preço riscado,em vez de",
  regular: "preço normal,preço regular,preço habitual,preço padrão,preço base,normalmente,pvp",
  lowestBefore: "preço mais baixo,menor preço,últimos # dias",
  from: "a partir de,desde,lance inicial",
  saving: "economize,economia,economiza,poupe,poupa,poupança,desconto,de desconto",
  unitPrice: "preço unitário,preço por unidade,preço por quilo,preço por kg,preço por litro",
  per: "por cada,=o,=ao",
  each: "cada,por unidade,a unidade,por peça,=un,=unid,=unidade",
  instalment:
    "parcela*,prestações,prestação,mensalidade*,# x de,em até #,em # x,# vezes,sem juros,s juros,com juros," +
    "financiamento,crediário,taeg",
  member:
    "no pix,com pix,via pix,no boleto,com cartão,no cartão da loja,sócio,sócios,membros,clube,preço clube," +
    "fidelidade,assinante*,assinatura,com cupom,com o cupom,com cupão,com o código,no app,na app,primeira compra",
  bulk: "leve #,# ou mais,# por,a partir de # unidades,na compra de,atacado,compre junto",
  used: "usado,usada,usados,seminov*,recondicionad*,segunda mão,como novo,caixa aberta,reembalado,outros vendedores",
  delivery: "frete,portes,envio,entrega,custos de envio,taxa de entrega",
  extra:
    "taxa,caução,depósito,tara,ecovalor,ecotaxa,garantia,seguro,instalação,montagem,cupom,cupão,vale presente," +
    "pontos,de volta,acumula*,em cartão,acima de,superiores a,grátis a partir de,pedido mínimo,subtotal,total," +
    "condomínio,iptu",
  withTax:
    "com iva,c iva,iva incluído,iva incl,iva inc,inclui iva,incl iva,incluindo iva,imposto* incluído*," +
    "imposto* incluso*,tributo* incluído*,com imposto*,incluindo imposto*,taxas incluídas",
  withoutTax:
    "sem iva,s iva,mais iva,acresce iva,iva não incluído,não inclui iva,excl iva,excluindo iva,iva excluído," +
    "sem imposto*,impostos não incluídos,mais impostos,preço líquido",
  perDay: "por dia,ao dia,diária,por noite,=dia,=noite",
  perWeek: "por semana,semanal,semanais,=semana",
  perMonth: "por mês,ao mês,mensal,mensais,=mês",
  perYear: "por ano,ao ano,anual,anuais,=ano",

  signIn: "iniciar sessão,inicie sessão,fazer login,faça login,faça seu login,=entrar,=entre",
  signOut: "terminar sessão,encerrar sessão,finalizar sessão,=sair",
  noResults:
    "nenhum resultado,sem resultados,nenhum produto,não foram encontrados,não encontramos resultados," +
    "não há produtos",
  notFound: "não encontrad*,não foi encontrad*,não existe,não conseguimos encontrar",
  related:
    "menos palavras,resultados semelhantes,anúncios semelhantes," +
    "produtos relacionados,produtos similares,produtos semelhantes,também pode gostar,também poderá gostar," +
    "pode gostar também,quem viu,quem comprou,também compraram,comprados juntos,vistos recentemente,veja também," +
    "aproveite também,recomendados para",
  otherPage:
    "=carrinho,=meu carrinho,=seu carrinho,=o seu carrinho,=carrinho de compras,=sacola,=cesto,=finalizar compra," +
    "=lista de desejos,=minha conta,=a minha conta,=início,=busca,=pesquisa,=erro,resultado* da pesquisa," +
    "resultado* da busca,resultado* de busca,resultados para",
  botCheck:
    "não sou um robô,não é um robô,você é humano,é um ser humano,acesso negado,verificação de segurança," +
    "tráfego incomum",
  waitingRoom: "sala de espera,fila virtual,está na fila,tempo de espera estimado,tempo estimado de espera",
  loading: "=carregando,=a carregar,=aguarde,=por favor aguarde,ativ* o javascript,habilit* o javascript",
  age:
    "há # minuto*,há # hora*,há # dia*,há # semana*,há # mes*,dias atrás,horas atrás,minutos atrás,agora mesmo," +
    "=hoje,=ontem",
  views: "# visualizações,# visitas,# pessoas vendo,# pessoas estão vendo,# pessoas a ver",
  code: "id produto,id do produto,referência,ref,código do produto,código do artigo,=código,cód",
  brand: "marca,fabricante",
};

/** Italian. */
export const it: WordTable = {
  buy:
    "aggiungi al carrello,aggiungere al carrello,aggiungi nel carrello,aggiungi a carrello,metti nel carrello," +
    "inserisci nel carrello,=nel carrello,=al carrello,aggiungi alla borsa,aggiungi alla shopping bag," +
    "aggiungi al cestino,acquista,acquista ora,acquista subito,compra,compra ora,compralo subito,ordina ora," +
    "ordina subito,fai un offerta,=aggiungi,=acquistare",
  choose:
    "seleziona taglia,seleziona la taglia,seleziona una taglia,scegli la taglia,scegli una taglia,scegli un opzione," +
    "scegli opzioni,scegli le opzioni,seleziona opzioni,seleziona un opzione,scegli il colore,=scegli",
  inStock:
    "=disponibile,=disponibili,# disponibil*,disponibilità immediata,disponibile subito,subito disponibile," +
    "disponibile online,disponibile ora,prodotto disponibile,in magazzino,a magazzino,in stock,pronta consegna," +
    "pronto per la spedizione,spedizione immediata,ultimi pezzi,ultimo pezzo,ultimi articoli,pochi pezzi," +
    "solo # pezz*,solo # rimast*,scorte ridotte,scorte limitate,disponibilità limitata,in esaurimento," +
    "quasi esaurito",
  soldOut:
    "esaurito,esaurita,esauriti,esaurite,non disponibil*,non è disponibile,non più disponibil*," +
    "non è più disponibile,non è al momento disponibile,indisponibile,non in magazzino,non in stock,fuori stock," +
    "nessuna disponibilità,non acquistabile,non ordinabile,=terminato,prodotto terminato,scorte terminate,=venduto," +
    "inserzione scaduta",
  notYet:
    "in arrivo,prossimamente,presto disponibile,disponibile a breve,a breve disponibile," +
    "di nuovo disponibile a breve,in riassortimento,non ancora disponibile,disponibile dal #,avvisami,avvertimi," +
    "avvisatemi,notificami,ricevi una notifica,lista d attesa",
  preOrder: "preordin*,pre ordin*,prevendita,prenota ora,prenotabile,=prenota",
  backOrder: "su ordinazione,disponibile su ordinazione,ordine arretrato,=ordinabile,disponibile su richiesta",
  discontinued: "fuori produzione,fuori catalogo,non più in produzione,non più in vendita,dismesso",
  pickUp:
    "ritiro,ritira,negozio,negozi,punto vendita,punti vendita,filiale,tua zona,confezione regalo,immagine," +
    "recensioni",
  condition:
    "se,quando,appena,finché,fino a esaurimento,fino ad esaurimento,salvo,in caso,nascondi,mostra,filtr*,alcuni," +
    "altri,simili",
  not: "non,non più,nessun,nessuna,mai,presto",

  price: "prezzo,prezzi,nostro prezzo,il tuo prezzo,prezzo web,prezzo online,costo,importo,solo,a soli,oppure",
  current:
    "=ora,adesso,prezzo attuale,il prezzo attuale è,nuovo prezzo,prezzo scontato,prezzo di vendita,prezzo speciale," +
    "prezzo in offerta,prezzo di offerta,prezzo promo*,prezzo ridotto,prezzo in saldo,prezzo di saldo,prezzo finale," +
    "offerta,in offerta,scontato,saldi,promo,offerta attuale",
  former:
    "invece di,anziché,=prima,=era,prezzo precedente,prezzo originale,il prezzo originale era,prezzo originario," +
    "prezzo iniziale,vecchio prezzo,prezzo vecchio,prezzo consigliato,consigliato,prezzo di vendita consigliato," +
    "prezzo suggerito,prezzo al pubblico,prezzo pieno,prezzo barrato,prezzo di riferimento,prezzo mediano," +
    "in origine,in precedenza,pvc",
  regular:
    "prezzo di listino,prezzo listino,listino,prezzo normale,prezzo regolare,prezzo standard,prezzo base," +
    "prezzo abituale,prezzo predefinito,prezzo intero,prezzo di copertina",
  lowestBefore: "prezzo più basso,ultimo prezzo più basso,ultimi # giorni,ultimi # gg",
  from: "a partire da,=da",
  openingBid: "base d asta",
  saving: "risparmi,risparmia,risparmio,sconto,di sconto,scontato del",
  unitPrice: "prezzo unitario,prezzo per unità,prezzo al kg,prezzo al chilo,prezzo al litro",
  per: "per,=al",
  each: "cad,cadauno,cadauna,ciascuno,al pezzo,l uno,a confezione,al paio,=pz,=pezzo",
  instalment: "rata,rate,rateale,finanziamento,tasso zero,senza interessi,taeg,paga in #,per # mesi",
  member:
    "soci,prezzo soci,membri,iscritti,carta fedeltà,con carta,titolari,con codice,con il codice,con coupon," +
    "abbonamento,abbonati,in app,primo ordine",
  bulk: "# o più,# per,almeno # pezzi,da # pezzi,acquistando #,sconto quantità,ingrosso",
  used: "usato,usata,usati,ricondizionat*,rigenerat*,seconda mano,come nuovo,ex demo,altri venditori",
  delivery: "spedizione,spese di spedizione,consegna,trasporto,spese di trasporto",
  extra:
    "cauzione,acconto,eco contributo,ecocontributo,raee,pfu,supplemento,commissione,contrassegno,garanzia," +
    "assicurazione,installazione,montaggio,buono,punti,del valore di,superiori a,sopra i,gratuita da,gratis da," +
    "ordine minimo,fino a,subtotale,totale",
  withTax:
    "iva inclusa,iva incl,iva inc,iva compresa,incl iva,inclusa iva,con iva,iva # inclusa,comprensiv* di iva,ivato," +
    "tasse incluse,tasse incl,incl tasse,imposte incluse,imposta inclusa",
  withoutTax:
    "iva esclusa,iva escl,iva esc,escl iva,esclusa iva,senza iva,più iva,oltre iva,iva non inclusa,iva non compresa," +
    "tasse escluse,tasse escl,escl tasse,imposte escluse,imponibile,prezzo netto",
  perDay: "al giorno,a notte,per notte,giornaliero,=giorno,=notte",
  perWeek: "a settimana,alla settimana,settimanale,=settimana",
  perMonth: "al mese,ogni mese,mensile,mensili,=mese",
  perYear: "all anno,annuale,annui,annuo,=anno",

  signIn: "accedi,effettua l accesso,effettua il login,=entra",
  signOut: "=esci,disconnetti*,disconnessione",
  noResults: "nessun risultato,nessun prodotto,nessun articolo,non ha prodotto risultati,non ci sono prodotti",
  notFound: "non trovat*,non esiste,non è stata trovata,impossibile trovare",
  related:
    "meno parole,risultati simili,annunci simili,nelle vicinanze," +
    "prodotti correlati,prodotti simili,articoli simili,potrebbe piacerti,potrebbero piacerti,potrebbe interessarti," +
    "ti potrebbe* interessare,ti potrebbe* piacere,hanno acquistato anche,comprati insieme,visti di recente," +
    "ti consigliamo,completa il look",
  otherPage:
    "=carrello,=il tuo carrello,=cassa,=lista dei desideri,=preferiti,=il mio account,=cerca,=errore," +
    "risultati della ricerca,risultati di ricerca,risultati per",
  botCheck: "non sono un robot,non sei un robot,essere umano,accesso negato,controllo di sicurezza,traffico insolito",
  waitingRoom: "sala d attesa,sei in coda,coda virtuale,tempo di attesa stimato",
  loading: "=caricamento,=caricamento in corso,=attendere,=attendere prego,abilita* javascript,attiva* javascript",
  age: "minut* fa,ora fa,ore fa,giorn* fa,settiman* fa,mese fa,mesi fa,poco fa,=oggi,=ieri",
  views: "# visualizzazioni,# visite,# persone stanno guardando,# osservatori",
  code: "id prodotto,codice prodotto,codice articolo,cod art,cod,=codice,riferimento,rif",
  brand: "marca,marchio,produttore",
};

/** Romanian. */
export const ro: WordTable = {
  buy:
    "adaugă în coș*,adăugați în coș*,adaugă la coș,adăugați la coș,adăugare în coș,pune în coș,=în coș,cumpără," +
    "cumpără acum,cumpărați,cumpărați acum,comandă acum,comandați acum,comandă rapidă,licitează,=adaugă,=comandă",
  choose:
    "alege mărimea,alege o mărime,alegeți mărimea,selectează mărimea,selectați mărimea,alege o opțiune," +
    "selectează opțiunile,alege opțiunile,alegeți opțiunile,alege culoarea",
  inStock:
    "în stoc,pe stoc,=disponibil,=disponibilă,disponibil online,produs disponibil,stoc disponibil,stoc limitat," +
    "stoc redus,stoc scăzut,stoc suficient,stoc furnizor,ultimele produse,ultimul produs,ultimele bucăți," +
    "ultimele # produse,ultima bucată,livrare imediată,aproape epuizat",
  soldOut:
    "epuizat*,stoc epuizat,indisponibil*,stoc indisponibil,nu este în stoc,nu e în stoc,nu este pe stoc," +
    "nu mai este în stoc,nu mai este pe stoc,nu este disponibil*,nu mai este disponibil*,nu e disponibil*," +
    "nedisponibil*,lipsă stoc,lipsă din stoc,fără stoc,în afara stocului,=vândut",
  notYet:
    "=în curând,disponibil în curând,în curând disponibil,în curând în stoc,revine în curând," +
    "în curs de aprovizionare,anunță mă,anunțați mă,notifică mă,alertă stoc",
  preOrder: "precomand*,pre comand*,precomenzi",
  backOrder: "la comandă,pe comandă,disponibil la comandă,disponibil pe comandă,comandă specială",
  discontinued: "scos din producție,scos din ofertă,nu se mai fabrică,nu mai face parte din ofert*,discontinuat",
  pickUp: "ridicare,ridică,în magazin*,magazine,showroom,curier,zona ta,imagine",
  condition: "dacă,când,în limita,până la epuizarea,ascunde,afișează,filtr*,unele,alte,similare",
  not: "nu,nu mai,fără,niciun,în curând",

  price: "preț,prețul,prețul nostru,prețul tău,preț online,doar,numai",
  current:
    "acum,preț actual,prețul actual,preț curent,prețul curent,prețul curent este,preț nou,preț redus,preț special," +
    "preț promo*,preț de vânzare,preț la ofertă,preț ofertă,preț cu reducere,preț final,ofertă,promoție",
  former:
    "preț vechi,prețul vechi,preț inițial,prețul inițial,prețul inițial a fost,inițial,preț original,preț anterior," +
    "preț recomandat,prețul recomandat,prp,preț de listă,preț de catalog,preț de referință,în loc de,înainte,=era",
  regular: "preț obișnuit,preț normal,preț standard,preț întreg,preț regulat,preț de bază",
  lowestBefore: "cel mai mic preț,cel mai scăzut preț,preț minim,ultimele # zile,ultimele # de zile",
  from: "de la,începând de la,începând cu,preț de pornire",
  saving: "economisești,economisiți,economisește,economie,reducere,discount",
  unitPrice: "preț unitar,preț pe unitate,preț per unitate",
  per: "per,=pe",
  each: "pe bucată,per bucată,bucata,fiecare,=buc",
  instalment: "rate,rată,rata lunară,rate lunare,fără dobândă,finanțare,dae",
  member: "membri,membrii,card de fidelitate,cu cardul,cu codul,cu cod,cu voucher*,în aplicație,abonament",
  bulk: "# sau mai multe,de la # buc*,minim # buc*,cumpără #,en gros,angro",
  used: "resigilat*,folosit,utilizat,recondiționat*,second hand,ca nou",
  delivery: "livrare,transport,cost livrare,taxă de livrare,expediere",
  extra:
    "garanție,sgr,taxă verde,timbru verde,avans,asigurare,montaj,instalare,voucher,puncte,card cadou,peste,subtotal," +
    "total",
  withTax:
    "cu tva,tva inclus*,include tva,includ tva,inclusiv tva,incl tva,tva # inclus*,taxe* incluse,taxă inclusă," +
    "cu taxe",
  withoutTax: "fără tva,plus tva,exclusiv tva,excl tva,nu include tva,nu includ tva,tva neinclus*,tva exclus,fără taxe",
  perDay: "pe zi,pe noapte,zilnic,=zi,=noapte",
  perWeek: "pe săptămână,săptămânal,=săptămână",
  perMonth: "pe lună,lunar,=lună",
  perYear: "pe an,anual,=an",

  signIn: "autentificare,autentifică te,conectare,conectează te,conectați vă,intră în cont",
  signOut: "deconectare,deconectează te,ieși din cont,ieșire din cont,delogare",
  noResults: "niciun rezultat,nici un rezultat,niciun produs,nu s au găsit,nu există produse,nu am găsit rezultate",
  notFound: "nu a fost găsit*,negăsit*,pagina nu există,nu mai există",
  related:
    "rezultate similare,anunțuri similare," +
    "produse similare,produse recomandate,produse asociate,ar putea să ți placă,te ar putea interesa," +
    "au mai cumpărat,cumpărate împreună,vizualizate recent,îți recomandăm",
  otherPage:
    "=coș,=coșul meu,=coșul tău,=coș de cumpărături,=finalizare comandă,=favorite,=contul meu,=acasă,=căutare," +
    "=eroare,rezultatele căutării,rezultate pentru",
  botCheck:
    "nu sunt robot,nu sunt un robot,nu ești robot,nu ești un robot,sunteți om,acces interzis,acces refuzat," +
    "verificare de securitate",
  waitingRoom: "sală de așteptare,cameră de așteptare,coadă virtuală,timp estimat de așteptare",
  loading: "=se încarcă,=încărcare,=vă rugăm așteptați,activ* javascript",
  age: "acum # minut*,acum # de minute,acum # ore,acum # zile,acum o oră,în urmă,=azi,=astăzi,=ieri",
  views: "# vizualizări,vizualizări #,# persoane se uită,# vizite",
  code: "cod produs,cod articol,=cod,referință",
  brand: "marcă,producător",
};

/** Catalan. */
export const ca: WordTable = {
  buy:
    "afeg* a la cistella,afeg* al cistell,afeg* al carret*,afeg* al carro,afeg* a la bossa,posa* a la cistella," +
    "comprar,compra ara,comprar ara,compra ho ara,=compra,=afegir,=afegeix",
  choose:
    "selecciona opcions,seleccioneu opcions,tria una opció,trieu una opció,tria la talla,selecciona la talla," +
    "selecciona una talla",
  inStock:
    "en estoc,en stock,hi ha estoc,en existència,en existències,=disponible,# disponibles,disponibilitat immediata," +
    "últimes unitats,darreres unitats,només en queden #",
  soldOut:
    "exhaurit*,exhaurid*,esgotat*,esgotad*,sense estoc,sense stock,sense existències,fora d estoc,no disponible," +
    "no està disponible,no hi ha estoc,no hi ha existències,=venut",
  notYet: "properament,pròximament,aviat disponible,disponible aviat,encara no disponible,avisa m,aviseu me,notifica m",
  preOrder: "prevenda,precomanda,reserva ara,comanda anticipada",
  backOrder: "sota comanda,per encàrrec,disponible per reserva",
  discontinued: "descatalogat*,descatalogad*,ja no es fabrica",
  pickUp: "recollida,recollir,recull,a la botiga,en botiga,botigues,a domicili",
  condition: "quan,si està,si hi ha,fins a exhaurir,mentre,amaga,filtr*,altres,similars",
  not: "no,ja no,sense,aviat",

  price: "preu,preus,el nostre preu,preu web,només",
  current:
    "ara,preu actual,el preu actual és,preu d oferta,preu de venda,preu especial,preu rebaixat,preu amb descompte," +
    "preu final,oferta,rebaixat",
  former: "abans,preu anterior,preu original,el preu original era,preu antic,preu recomanat,en lloc de,en comptes de",
  regular: "preu habitual,preu normal,preu regular,preu base,pvp",
  lowestBefore: "preu més baix,últims # dies,darrers # dies",
  from: "des de,a partir de",
  saving: "estalvia,estalvies,estalvi,estalvieu,descompte,dte",
  unitPrice: "preu unitari,preu per unitat,preu per quilo",
  per: "per",
  each: "per unitat,la unitat,cadascun,cada un,=unitat",
  instalment: "quota,quotes,terminis,finançament,sense interessos",
  member: "soci,socis,sòcies,preu soci*,amb targeta,amb el codi,subscripció",
  bulk: "# o més,a partir de # unitats,a l engròs",
  used: "segona mà,usat,usada,recondicionat*,d ocasió",
  delivery: "enviament,despeses d enviament,lliurament,ports",
  extra:
    "fiança,dipòsit,ecotaxa,recàrrec,garantia,assegurança,muntatge,punts,superiors a,gratuït a partir de,subtotal," +
    "total",
  withTax: "iva inclòs,amb iva,iva incl,inclou iva,inclou l iva,impostos inclosos,amb impostos",
  withoutTax: "sense iva,iva no inclòs,iva exclòs,més iva,sense impostos,impostos exclosos,impostos no inclosos",
  perDay: "al dia,per dia,per nit,=dia,=nit",
  perWeek: "per setmana,a la setmana,setmanal,=setmana",
  perMonth: "al mes,per mes,mensual,mensuals,=mes",
  perYear: "a l any,per any,anual,anuals,=any",

  signIn: "inicia sessió,iniciar sessió,inicia la sessió,inicieu la sessió,accedeix,identifica t",
  signOut: "tanca la sessió,tancar sessió,tanca sessió,=surt,=sortir",
  noResults: "cap resultat,sense resultats,cap producte,no hi ha resultats,no s han trobat",
  notFound: "no trobada,no trobat,no s ha trobat la pàgina,no existeix",
  related: "productes relacionats,productes similars,també et pot*,et pot interessar,potser també,vistos recentment",
  otherPage: "=cistella,=la teva cistella,=carret,=el meu compte,=inici,=cerca,resultats de la cerca,resultats per",
  botCheck: "no soc un robot,no ets un robot,ets humà,accés denegat",
  waitingRoom: "sala d espera,cua virtual,ets a la cua",
  loading: "=carregant,=s està carregant,=espereu,activ* el javascript",
  age: "fa # minut*,fa # hor*,fa # dies,fa # setman*,=avui,=ahir",
  views: "# visites,# visualitzacions,vist # vegades",
  code: "referència,codi de producte,codi del producte,=codi",
  brand: "marca,fabricant",
};
