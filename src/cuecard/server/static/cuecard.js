/*! cuecard, MIT licence. See THIRD-PARTY-NOTICES.txt for what it includes. */
var Pa=Object.defineProperty;var ni=(t,e)=>{for(var r in e)Pa(t,r,{get:e[r],enumerable:!0})};var br=globalThis,wr=br.ShadowRoot&&(br.ShadyCSS===void 0||br.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Ln=Symbol(),si=new WeakMap,jt=class{constructor(e,r,n){if(this._$cssResult$=!0,n!==Ln)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=r}get styleSheet(){let e=this.o,r=this.t;if(wr&&e===void 0){let n=r!==void 0&&r.length===1;n&&(e=si.get(r)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),n&&si.set(r,e))}return e}toString(){return this.cssText}},vr=t=>new jt(typeof t=="string"?t:t+"",void 0,Ln),L=(t,...e)=>{let r=t.length===1?t[0]:e.reduce((n,s,i)=>n+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(s)+t[i+1],t[0]);return new jt(r,t,Ln)},ii=(t,e)=>{if(wr)t.adoptedStyleSheets=e.map(r=>r instanceof CSSStyleSheet?r:r.styleSheet);else for(let r of e){let n=document.createElement("style"),s=br.litNonce;s!==void 0&&n.setAttribute("nonce",s),n.textContent=r.cssText,t.appendChild(n)}},Nn=wr?t=>t:t=>t instanceof CSSStyleSheet?(e=>{let r="";for(let n of e.cssRules)r+=n.cssText;return vr(r)})(t):t;var{is:Oa,defineProperty:Ia,getOwnPropertyDescriptor:Ma,getOwnPropertyNames:La,getOwnPropertySymbols:Na,getPrototypeOf:ja}=Object,yr=globalThis,oi=yr.trustedTypes,Da=oi?oi.emptyScript:"",Ua=yr.reactiveElementPolyfillSupport,Dt=(t,e)=>t,jn={toAttribute(t,e){switch(e){case Boolean:t=t?Da:null;break;case Object:case Array:t=t==null?t:JSON.stringify(t)}return t},fromAttribute(t,e){let r=t;switch(e){case Boolean:r=t!==null;break;case Number:r=t===null?null:Number(t);break;case Object:case Array:try{r=JSON.parse(t)}catch{r=null}}return r}},li=(t,e)=>!Oa(t,e),ai={attribute:!0,type:String,converter:jn,reflect:!1,useDefault:!1,hasChanged:li};Symbol.metadata??=Symbol("metadata"),yr.litPropertyMetadata??=new WeakMap;var Te=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,r=ai){if(r.state&&(r.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((r=Object.create(r)).wrapped=!0),this.elementProperties.set(e,r),!r.noAccessor){let n=Symbol(),s=this.getPropertyDescriptor(e,n,r);s!==void 0&&Ia(this.prototype,e,s)}}static getPropertyDescriptor(e,r,n){let{get:s,set:i}=Ma(this.prototype,e)??{get(){return this[r]},set(o){this[r]=o}};return{get:s,set(o){let a=s?.call(this);i?.call(this,o),this.requestUpdate(e,a,n)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??ai}static _$Ei(){if(this.hasOwnProperty(Dt("elementProperties")))return;let e=ja(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(Dt("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(Dt("properties"))){let r=this.properties,n=[...La(r),...Na(r)];for(let s of n)this.createProperty(s,r[s])}let e=this[Symbol.metadata];if(e!==null){let r=litPropertyMetadata.get(e);if(r!==void 0)for(let[n,s]of r)this.elementProperties.set(n,s)}this._$Eh=new Map;for(let[r,n]of this.elementProperties){let s=this._$Eu(r,n);s!==void 0&&this._$Eh.set(s,r)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let r=[];if(Array.isArray(e)){let n=new Set(e.flat(1/0).reverse());for(let s of n)r.unshift(Nn(s))}else e!==void 0&&r.push(Nn(e));return r}static _$Eu(e,r){let n=r.attribute;return n===!1?void 0:typeof n=="string"?n:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,r=this.constructor.elementProperties;for(let n of r.keys())this.hasOwnProperty(n)&&(e.set(n,this[n]),delete this[n]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return ii(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,r,n){this._$AK(e,n)}_$ET(e,r){let n=this.constructor.elementProperties.get(e),s=this.constructor._$Eu(e,n);if(s!==void 0&&n.reflect===!0){let i=(n.converter?.toAttribute!==void 0?n.converter:jn).toAttribute(r,n.type);this._$Em=e,i==null?this.removeAttribute(s):this.setAttribute(s,i),this._$Em=null}}_$AK(e,r){let n=this.constructor,s=n._$Eh.get(e);if(s!==void 0&&this._$Em!==s){let i=n.getPropertyOptions(s),o=typeof i.converter=="function"?{fromAttribute:i.converter}:i.converter?.fromAttribute!==void 0?i.converter:jn;this._$Em=s;let a=o.fromAttribute(r,i.type);this[s]=a??this._$Ej?.get(s)??a,this._$Em=null}}requestUpdate(e,r,n,s=!1,i){if(e!==void 0){let o=this.constructor;if(s===!1&&(i=this[e]),n??=o.getPropertyOptions(e),!((n.hasChanged??li)(i,r)||n.useDefault&&n.reflect&&i===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,n))))return;this.C(e,r,n)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,r,{useDefault:n,reflect:s,wrapped:i},o){n&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??r??this[e]),i!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||n||(r=void 0),this._$AL.set(e,r)),s===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(r){Promise.reject(r)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[s,i]of this._$Ep)this[s]=i;this._$Ep=void 0}let n=this.constructor.elementProperties;if(n.size>0)for(let[s,i]of n){let{wrapped:o}=i,a=this[s];o!==!0||this._$AL.has(s)||a===void 0||this.C(s,void 0,i,a)}}let e=!1,r=this._$AL;try{e=this.shouldUpdate(r),e?(this.willUpdate(r),this._$EO?.forEach(n=>n.hostUpdate?.()),this.update(r)):this._$EM()}catch(n){throw e=!1,this._$EM(),n}e&&this._$AE(r)}willUpdate(e){}_$AE(e){this._$EO?.forEach(r=>r.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(r=>this._$ET(r,this[r])),this._$EM()}updated(e){}firstUpdated(e){}};Te.elementStyles=[],Te.shadowRootOptions={mode:"open"},Te[Dt("elementProperties")]=new Map,Te[Dt("finalized")]=new Map,Ua?.({ReactiveElement:Te}),(yr.reactiveElementVersions??=[]).push("2.1.2");var Un=globalThis,ci=t=>t,kr=Un.trustedTypes,di=kr?kr.createPolicy("lit-html",{createHTML:t=>t}):void 0,qn="$lit$",_e=`lit$${Math.random().toFixed(9).slice(2)}$`,zn="?"+_e,qa=`<${zn}>`,Ke=document,qt=()=>Ke.createComment(""),zt=t=>t===null||typeof t!="object"&&typeof t!="function",Hn=Array.isArray,mi=t=>Hn(t)||typeof t?.[Symbol.iterator]=="function",Dn=`[ 	
\f\r]`,Ut=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,ui=/-->/g,pi=/>/g,Ve=RegExp(`>|${Dn}(?:([^\\s"'>=/]+)(${Dn}*=${Dn}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),hi=/'/g,fi=/"/g,xi=/^(?:script|style|textarea|title)$/i,Bn=t=>(e,...r)=>({_$litType$:t,strings:e,values:r}),h=Bn(1),du=Bn(2),uu=Bn(3),B=Symbol.for("lit-noChange"),m=Symbol.for("lit-nothing"),gi=new WeakMap,Je=Ke.createTreeWalker(Ke,129);function bi(t,e){if(!Hn(t)||!t.hasOwnProperty("raw"))throw Error("invalid template strings array");return di!==void 0?di.createHTML(e):e}var wi=(t,e)=>{let r=t.length-1,n=[],s,i=e===2?"<svg>":e===3?"<math>":"",o=Ut;for(let a=0;a<r;a++){let l=t[a],c,u,d=-1,g=0;for(;g<l.length&&(o.lastIndex=g,u=o.exec(l),u!==null);)g=o.lastIndex,o===Ut?u[1]==="!--"?o=ui:u[1]!==void 0?o=pi:u[2]!==void 0?(xi.test(u[2])&&(s=RegExp("</"+u[2],"g")),o=Ve):u[3]!==void 0&&(o=Ve):o===Ve?u[0]===">"?(o=s??Ut,d=-1):u[1]===void 0?d=-2:(d=o.lastIndex-u[2].length,c=u[1],o=u[3]===void 0?Ve:u[3]==='"'?fi:hi):o===fi||o===hi?o=Ve:o===ui||o===pi?o=Ut:(o=Ve,s=void 0);let f=o===Ve&&t[a+1].startsWith("/>")?" ":"";i+=o===Ut?l+qa:d>=0?(n.push(c),l.slice(0,d)+qn+l.slice(d)+_e+f):l+_e+(d===-2?a:f)}return[bi(t,i+(t[r]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},Ht=class t{constructor({strings:e,_$litType$:r},n){let s;this.parts=[];let i=0,o=0,a=e.length-1,l=this.parts,[c,u]=wi(e,r);if(this.el=t.createElement(c,n),Je.currentNode=this.el.content,r===2||r===3){let d=this.el.content.firstChild;d.replaceWith(...d.childNodes)}for(;(s=Je.nextNode())!==null&&l.length<a;){if(s.nodeType===1){if(s.hasAttributes())for(let d of s.getAttributeNames())if(d.endsWith(qn)){let g=u[o++],f=s.getAttribute(d).split(_e),x=/([.?@])?(.*)/.exec(g);l.push({type:1,index:i,name:x[2],strings:f,ctor:x[1]==="."?Sr:x[1]==="?"?Ar:x[1]==="@"?Tr:Ge}),s.removeAttribute(d)}else d.startsWith(_e)&&(l.push({type:6,index:i}),s.removeAttribute(d));if(xi.test(s.tagName)){let d=s.textContent.split(_e),g=d.length-1;if(g>0){s.textContent=kr?kr.emptyScript:"";for(let f=0;f<g;f++)s.append(d[f],qt()),Je.nextNode(),l.push({type:2,index:++i});s.append(d[g],qt())}}}else if(s.nodeType===8)if(s.data===zn)l.push({type:2,index:i});else{let d=-1;for(;(d=s.data.indexOf(_e,d+1))!==-1;)l.push({type:7,index:i}),d+=_e.length-1}i++}}static createElement(e,r){let n=Ke.createElement("template");return n.innerHTML=e,n}};function Ze(t,e,r=t,n){if(e===B)return e;let s=n!==void 0?r._$Co?.[n]:r._$Cl,i=zt(e)?void 0:e._$litDirective$;return s?.constructor!==i&&(s?._$AO?.(!1),i===void 0?s=void 0:(s=new i(t),s._$AT(t,r,n)),n!==void 0?(r._$Co??=[])[n]=s:r._$Cl=s),s!==void 0&&(e=Ze(t,s._$AS(t,e.values),s,n)),e}var $r=class{constructor(e,r){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=r}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:r},parts:n}=this._$AD,s=(e?.creationScope??Ke).importNode(r,!0);Je.currentNode=s;let i=Je.nextNode(),o=0,a=0,l=n[0];for(;l!==void 0;){if(o===l.index){let c;l.type===2?c=new ht(i,i.nextSibling,this,e):l.type===1?c=new l.ctor(i,l.name,l.strings,this,e):l.type===6&&(c=new _r(i,this,e)),this._$AV.push(c),l=n[++a]}o!==l?.index&&(i=Je.nextNode(),o++)}return Je.currentNode=Ke,s}p(e){let r=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,r),r+=n.strings.length-2):n._$AI(e[r])),r++}},ht=class t{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,r,n,s){this.type=2,this._$AH=m,this._$AN=void 0,this._$AA=e,this._$AB=r,this._$AM=n,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,r=this._$AM;return r!==void 0&&e?.nodeType===11&&(e=r.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,r=this){e=Ze(this,e,r),zt(e)?e===m||e==null||e===""?(this._$AH!==m&&this._$AR(),this._$AH=m):e!==this._$AH&&e!==B&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):mi(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==m&&zt(this._$AH)?this._$AA.nextSibling.data=e:this.T(Ke.createTextNode(e)),this._$AH=e}$(e){let{values:r,_$litType$:n}=e,s=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=Ht.createElement(bi(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===s)this._$AH.p(r);else{let i=new $r(s,this),o=i.u(this.options);i.p(r),this.T(o),this._$AH=i}}_$AC(e){let r=gi.get(e.strings);return r===void 0&&gi.set(e.strings,r=new Ht(e)),r}k(e){Hn(this._$AH)||(this._$AH=[],this._$AR());let r=this._$AH,n,s=0;for(let i of e)s===r.length?r.push(n=new t(this.O(qt()),this.O(qt()),this,this.options)):n=r[s],n._$AI(i),s++;s<r.length&&(this._$AR(n&&n._$AB.nextSibling,s),r.length=s)}_$AR(e=this._$AA.nextSibling,r){for(this._$AP?.(!1,!0,r);e!==this._$AB;){let n=ci(e).nextSibling;ci(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},Ge=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,r,n,s,i){this.type=1,this._$AH=m,this._$AN=void 0,this.element=e,this.name=r,this._$AM=s,this.options=i,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=m}_$AI(e,r=this,n,s){let i=this.strings,o=!1;if(i===void 0)e=Ze(this,e,r,0),o=!zt(e)||e!==this._$AH&&e!==B,o&&(this._$AH=e);else{let a=e,l,c;for(e=i[0],l=0;l<i.length-1;l++)c=Ze(this,a[n+l],r,l),c===B&&(c=this._$AH[l]),o||=!zt(c)||c!==this._$AH[l],c===m?e=m:e!==m&&(e+=(c??"")+i[l+1]),this._$AH[l]=c}o&&!s&&this.j(e)}j(e){e===m?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},Sr=class extends Ge{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===m?void 0:e}},Ar=class extends Ge{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==m)}},Tr=class extends Ge{constructor(e,r,n,s,i){super(e,r,n,s,i),this.type=5}_$AI(e,r=this){if((e=Ze(this,e,r,0)??m)===B)return;let n=this._$AH,s=e===m&&n!==m||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,i=e!==m&&(n===m||s);s&&this.element.removeEventListener(this.name,this,n),i&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},_r=class{constructor(e,r,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=r,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){Ze(this,e)}},vi={M:qn,P:_e,A:zn,C:1,L:wi,R:$r,D:mi,V:Ze,I:ht,H:Ge,N:Ar,U:Tr,B:Sr,F:_r},za=Un.litHtmlPolyfillSupport;za?.(Ht,ht),(Un.litHtmlVersions??=[]).push("3.3.3");var yi=(t,e,r)=>{let n=r?.renderBefore??e,s=n._$litPart$;if(s===void 0){let i=r?.renderBefore??null;n._$litPart$=s=new ht(e.insertBefore(qt(),i),i,void 0,r??{})}return s._$AI(t),s};var Fn=globalThis,V=class extends Te{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let r=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=yi(r,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return B}};V._$litElement$=!0,V.finalized=!0,Fn.litElementHydrateSupport?.({LitElement:V});var Ha=Fn.litElementPolyfillSupport;Ha?.({LitElement:V});(Fn.litElementVersions??=[]).push("4.2.2");var ue={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},re=t=>(...e)=>({_$litDirective$:t,values:e}),oe=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,r,n){this._$Ct=e,this._$AM=r,this._$Ci=n}_$AS(e,r){return this.update(e,r)}update(e,r){return this.render(...r)}};var Wn=re(class extends oe{constructor(t){if(super(t),t.type!==ue.ATTRIBUTE||t.name!=="class"||t.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(t){return" "+Object.keys(t).filter(e=>t[e]).join(" ")+" "}update(t,[e]){if(this.st===void 0){this.st=new Set,t.strings!==void 0&&(this.nt=new Set(t.strings.join(" ").split(/\s/).filter(n=>n!=="")));for(let n in e)e[n]&&!this.nt?.has(n)&&this.st.add(n);return this.render(e)}let r=t.element.classList;for(let n of this.st)n in e||(r.remove(n),this.st.delete(n));for(let n in e){let s=!!e[n];s===this.st.has(n)||this.nt?.has(n)||(s?(r.add(n),this.st.add(n)):(r.remove(n),this.st.delete(n)))}return B}});var{I:Ba}=vi,ki=t=>t;var Er=t=>t.strings===void 0,$i=()=>document.createComment(""),ft=(t,e,r)=>{let n=t._$AA.parentNode,s=e===void 0?t._$AB:e._$AA;if(r===void 0){let i=n.insertBefore($i(),s),o=n.insertBefore($i(),s);r=new Ba(i,o,t,t.options)}else{let i=r._$AB.nextSibling,o=r._$AM,a=o!==t;if(a){let l;r._$AQ?.(t),r._$AM=t,r._$AP!==void 0&&(l=t._$AU)!==o._$AU&&r._$AP(l)}if(i!==s||a){let l=r._$AA;for(;l!==i;){let c=ki(l).nextSibling;ki(n).insertBefore(l,s),l=c}}}return r},Ie=(t,e,r=t)=>(t._$AI(e,r),t),Fa={},gt=(t,e=Fa)=>t._$AH=e,Si=t=>t._$AH,Cr=t=>{t._$AR(),t._$AA.remove()};var Bt=re(class extends oe{constructor(){super(...arguments),this.key=m}render(t,e){return this.key=t,e}update(t,[e,r]){return e!==this.key&&(gt(t),this.key=e),r}});var Ai=(t,e,r)=>{let n=new Map;for(let s=e;s<=r;s++)n.set(t[s],s);return n},ye=re(class extends oe{constructor(t){if(super(t),t.type!==ue.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,e,r){let n;r===void 0?r=e:e!==void 0&&(n=e);let s=[],i=[],o=0;for(let a of t)s[o]=n?n(a,o):o,i[o]=r(a,o),o++;return{values:i,keys:s}}render(t,e,r){return this.dt(t,e,r).values}update(t,[e,r,n]){let s=Si(t),{values:i,keys:o}=this.dt(e,r,n);if(!Array.isArray(s))return this.ut=o,i;let a=this.ut??=[],l=[],c,u,d=0,g=s.length-1,f=0,x=i.length-1;for(;d<=g&&f<=x;)if(s[d]===null)d++;else if(s[g]===null)g--;else if(a[d]===o[f])l[f]=Ie(s[d],i[f]),d++,f++;else if(a[g]===o[x])l[x]=Ie(s[g],i[x]),g--,x--;else if(a[d]===o[x])l[x]=Ie(s[d],i[x]),ft(t,l[x+1],s[d]),d++,x--;else if(a[g]===o[f])l[f]=Ie(s[g],i[f]),ft(t,s[d],s[g]),g--,f++;else if(c===void 0&&(c=Ai(o,f,x),u=Ai(a,d,g)),c.has(a[d]))if(c.has(a[g])){let y=u.get(o[f]),p=y!==void 0?s[y]:null;if(p===null){let w=ft(t,s[d]);Ie(w,i[f]),l[f]=w}else l[f]=Ie(p,i[f]),ft(t,s[d],p),s[y]=null;f++}else Cr(s[g]),g--;else Cr(s[d]),d++;for(;f<=x;){let y=ft(t,l[x+1]);Ie(y,i[f]),l[f++]=y}for(;d<=g;){let y=s[d++];y!==null&&Cr(y)}return this.ut=o,gt(t,l),B}});function Ti(t,e){let r=new Map,n=e;for(let s of t){let i=new Map;for(let o of n){let a=o.forkedAt===s?o.via:s;o.updatedAt>=(i.get(a)?.updatedAt??"")&&i.set(a,o)}if(i.size>1){let o=Array.from(i.values(),a=>a.id);r.set(s,{branches:o,shown:[...i.keys()].indexOf(s)})}n=n.filter(o=>o.forkedAt!==s)}return r}function mt(t){let e=Math.min(250*2**t,4e3)*(.5+Math.random()/2);return new Promise(r=>setTimeout(r,e))}function Ee(){let t=crypto.getRandomValues(new Uint8Array(16));return Array.from(t,e=>e.toString(16).padStart(2,"0")).join("")}function Vn(t){return typeof t=="string"?[{type:"text",text:t}]:t}function Me(t){return Vn(t).flatMap(e=>e.text??[]).join(`
`)}function Ft(t){return Vn(t).filter(e=>e.type!=="text")}function Rr(t,e){return e.length?[...t?Vn(t):[],...e]:t}var Qe=class extends Error{constructor(e,r){super(r),this.status=e}},Xe=class extends Error{};function Le(t,e){return t instanceof Qe&&t.status===e}function Ye(t){return!(t instanceof Qe)||t.status>=500||[408,429].includes(t.status)}var Pr=class{constructor(e,r){this.stored=!0;this.operatorKey="";this.base=e.replace(/(^|\/)agui\/?$/,"$1").replace(/([^/])$/,"$1/"),this.#e=r}#e;async headers(){let{headers:e,token:r}=this.#e.credentials(),n=new Headers(typeof e=="function"?await e():e);return r&&n.set("Authorization",`Bearer ${r}`),n}async userTag(){return(await(await this.#t("GET","user-tag",{anyUser:!0})).json()).tag}run(e,r,n){return this.#t("POST","agui",{body:e,after:n,signal:r})}events(e,r,n,s){let i=new URLSearchParams({branch:r});return this.#t("GET",`${Wt(e)}/events?${i}`,{after:s,signal:n})}async threads(e,r){let n=new URLSearchParams({cursor:e});for(let s of r.length?r:[""])n.append("known",s);return(await this.#t("GET",`threads?${n}`)).json()}async thread(e,r=""){return(await this.#t("GET",`${Wt(e)}?${new URLSearchParams({branch:r})}`)).json()}async cancel(e){await this.#t("POST",`${Wt(e)}/cancel`)}async rename(e,r){return(await this.#t("PATCH",Wt(e),{body:{title:r}})).json()}async delete(e){await this.#t("DELETE",Wt(e))}async probe(){await this.thread(Ee()).catch(e=>this.stored=!Le(e,403))}async#t(e,r,n={}){let s=n.anyUser?"":this.#e.tag();s&&(r+=`${r.includes("?")?"&":"?"}userTag=${s}`);let i=await this.headers();this.operatorKey&&i.set("Cuecard-Operator-Key",this.operatorKey),n.body&&i.set("Content-Type","application/json"),n.after&&i.set("Last-Event-ID",n.after);let o={method:e,headers:i,body:JSON.stringify(n.body),signal:n.signal},a=await fetch(this.base+r,o).catch(d=>{throw new Xe("The server could not be reached.",{cause:d})});if(a.ok)return this.unauthorized=void 0,a;let l=(await a.json().catch(()=>null))?.detail,c=`HTTP ${a.status} ${a.statusText}`.trim(),u=typeof l=="string"?l:c;if(a.status===401){let d=/^bearer/i.test(a.headers.get("WWW-Authenticate")??"");this.unauthorized=d&&!i.has("Authorization")?"":u}throw a.status===412&&this.#e.mismatch(),new Qe(a.status,u)}};function Wt(t){return`threads/${encodeURIComponent(t)}`}var _i=JSON;function xt(t){return/\d{16}/.test(t)?JSON.parse(t,(e,r,{source:n=""}={})=>/^-?\d+$/.test(n)&&!Number.isSafeInteger(r)?_i.rawJSON(n):r):JSON.parse(t)}function Or(t){return _i.isRawJSON?.(t)??!1}var Wa=45e3;async function*Ir(t){let e,r=[];for await(let n of Ja(t)){let[,s,i=""]=/^(id|data): ?(.*)$/s.exec(n)??[];if(s==="id")e=i;else if(s==="data")r.push(i);else if(!n){let o=r.length?Va(r.join(`
`)):void 0;typeof o?.type=="string"&&(yield{id:e,event:o}),[e,r]=[void 0,[]]}}}function Va(t){try{let e=JSON.parse(t);return e.metadata?.approval?.editedArgs?xt(t):e}catch{return}}async function*Ja(t){let e=t.body.pipeThrough(new TextDecoderStream).getReader(),r=()=>e.cancel().catch(()=>{}),n="";try{for(;;){let s=setTimeout(r,Wa),{done:i,value:o}=await e.read().finally(()=>clearTimeout(s));if(i)return;let a=o.split(`
`);a[0]=n+a[0],n=a.pop();for(let l of a)yield l.endsWith("\r")?l.slice(0,-1):l}}finally{r()}}async function Ei(t,e){let r,n=!1,s;for(let i=0;!t.signal.aborted;i++,e=void 0){try{e??=Ir(await t.open(r)),t.online(!0);for await(let o of e){if(t.signal.aborted)return;let{type:a,code:l}=o.event;if(o.id&&([r,i]=[o.id,0]),n=a==="RUN_FINISHED"||a==="RUN_ERROR"&&l!=="interrupted",a==="RUN_ERROR"&&!n){o.id&&(s=o);continue}s&&t.take(s),s=void 0,t.take(o)}if(n)return}catch(o){if(!Ye(o))throw o}if(t.signal.aborted)return;t.online(!1),await mt(i)}}function Ci(t){return t.map(({name:e,description:r,parameters:n={type:"object",properties:{}}})=>({name:e,description:r,parameters:n}))}async function Ri(t,e,r){let n={id:Ee(),role:"tool",toolCallId:e};try{let s=await t.handler(r);return{...n,content:typeof s=="string"?s:JSON.stringify(s)??""}}catch(s){return{...n,content:"",error:s instanceof Error&&s.message||String(s)}}}var Jn={};ni(Jn,{JsonPatchError:()=>H,_areEquals:()=>Kt,applyOperation:()=>tt,applyPatch:()=>vt,applyReducer:()=>Xa,deepClone:()=>Ga,getValueByPointer:()=>jr,validate:()=>Oi,validator:()=>Dr});var Ka=(function(){var t=function(e,r){return t=Object.setPrototypeOf||{__proto__:[]}instanceof Array&&function(n,s){n.__proto__=s}||function(n,s){for(var i in s)s.hasOwnProperty(i)&&(n[i]=s[i])},t(e,r)};return function(e,r){t(e,r);function n(){this.constructor=e}e.prototype=r===null?Object.create(r):(n.prototype=r.prototype,new n)}})(),Za=Object.prototype.hasOwnProperty;function et(t,e){return Za.call(t,e)}function Lr(t){if(Array.isArray(t)){for(var e=new Array(t.length),r=0;r<e.length;r++)e[r]=""+r;return e}if(Object.keys)return Object.keys(t);var n=[];for(var s in t)et(t,s)&&n.push(s);return n}function Z(t){switch(typeof t){case"object":return JSON.parse(JSON.stringify(t));case"undefined":return null;default:return t}}function Nr(t){for(var e=0,r=t.length,n;e<r;){if(n=t.charCodeAt(e),n>=48&&n<=57){e++;continue}return!1}return!0}function ke(t){return t.indexOf("/")===-1&&t.indexOf("~")===-1?t:t.replace(/~/g,"~0").replace(/\//g,"~1")}function Vt(t){return t.replace(/~1/g,"/").replace(/~0/g,"~")}function Mr(t){if(t===void 0)return!0;if(t){if(Array.isArray(t)){for(var e=0,r=t.length;e<r;e++)if(Mr(t[e]))return!0}else if(typeof t=="object"){for(var n=Lr(t),s=n.length,i=0;i<s;i++)if(Mr(t[n[i]]))return!0}}return!1}function Pi(t,e){var r=[t];for(var n in e){var s=typeof e[n]=="object"?JSON.stringify(e[n],null,2):e[n];typeof s<"u"&&r.push(n+": "+s)}return r.join(`
`)}var Jt=(function(t){Ka(e,t);function e(r,n,s,i,o){var a=this.constructor,l=t.call(this,Pi(r,{name:n,index:s,operation:i,tree:o}))||this;return l.name=n,l.index=s,l.operation=i,l.tree=o,Object.setPrototypeOf(l,a.prototype),l.message=Pi(r,{name:n,index:s,operation:i,tree:o}),l}return e})(Error);var H=Jt,Ga=Z;function bt(t,e,r){return r?t[e]:void 0}var wt={add:function(t,e,r){return t[e]=this.value,{newDocument:r}},remove:function(t,e,r,n){var s=bt(t,e,n);return delete t[e],{newDocument:r,removed:s}},replace:function(t,e,r,n){var s=bt(t,e,n);return t[e]=this.value,{newDocument:r,removed:s}},move:function(t,e,r,n,s){var i=jr(r,this.path,s);i&&(i=Z(i));var o=tt(r,{op:"remove",path:this.from},!1,!0,s).removed;return tt(r,{op:"add",path:this.path,value:o},!1,!0,s),{newDocument:r,removed:i}},copy:function(t,e,r,n,s){var i=jr(r,this.from,s);return tt(r,{op:"add",path:this.path,value:Z(i)},!1,!0,s),{newDocument:r}},test:function(t,e,r,n){return{newDocument:r,test:Kt(bt(t,e,n),this.value)}},_get:function(t,e,r,n){return this.value=bt(t,e,n),{newDocument:r}}},Qa={add:function(t,e,r){return Nr(e)?t.splice(e,0,this.value):t[e]=this.value,{newDocument:r,index:e}},remove:function(t,e,r){var n=t.splice(e,1);return{newDocument:r,removed:n[0]}},replace:function(t,e,r,n){var s=bt(t,e,n);return t[e]=this.value,{newDocument:r,removed:s}},move:wt.move,copy:wt.copy,test:wt.test,_get:wt._get};function jr(t,e,r){if(r===void 0&&(r=!0),e=="")return t;var n={op:"_get",path:e};return tt(t,n,!1,!0,r),n.value}function tt(t,e,r,n,s,i){if(r===void 0&&(r=!1),n===void 0&&(n=!0),s===void 0&&(s=!0),i===void 0&&(i=0),r&&(typeof r=="function"?r(e,0,t,e.path):Dr(e,0)),e.path===""){var o={newDocument:t};if(e.op==="add")return o.newDocument=e.value,o;if(e.op==="replace")return o.newDocument=e.value,o.removed=t,o;if(e.op==="move"||e.op==="copy")return o.newDocument=jr(t,e.from,s),e.op==="move"&&(o.removed=t),o;if(e.op==="test"){if(o.test=Kt(t,e.value),o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,t);return o.newDocument=t,o}else{if(e.op==="remove")return o.removed=t,o.newDocument=null,o;if(e.op==="_get")return e.value=t,o;if(r)throw new H("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",i,e,t);return o}}else{n||(t=Z(t));var a=e.path||"",l=a.split("/"),c=t,u=1,d=l.length,g=void 0,f=void 0,x=void 0;for(typeof r=="function"?x=r:x=Dr;;){if(f=l[u],f&&f.indexOf("~")!=-1&&(f=Vt(f)),s&&(f=="__proto__"||f=="prototype"&&u>0&&l[u-1]=="constructor"))throw new TypeError("JSON-Patch: modifying `__proto__` or `constructor/prototype` prop is banned for security reasons, if this was on purpose, please set `banPrototypeModifications` flag false and pass it to this function. More info in fast-json-patch README");var y=!s||c==null||et(c,f);if(r&&g===void 0&&(!y||c[f]===void 0?g=l.slice(0,u).join("/"):u==d-1&&(g=e.path),g!==void 0&&x(e,0,t,g)),u++,Array.isArray(c)){if(f==="-")f=c.length;else{if(r&&!Nr(f))throw new H("Expected an unsigned base-10 integer value, making the new referenced value the array element with the zero-based index","OPERATION_PATH_ILLEGAL_ARRAY_INDEX",i,e,t);Nr(f)&&(f=~~f,y=y||et(c,f))}if(u>=d){if(r&&e.op==="add"&&f>c.length)throw new H("The specified index MUST NOT be greater than the number of elements in the array","OPERATION_VALUE_OUT_OF_BOUNDS",i,e,t);var o=Qa[e.op].call(e,c,f,t,y,s);if(o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,t);return o}}else if(u>=d){var o=wt[e.op].call(e,c,f,t,y,s);if(o.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",i,e,t);return o}if(!y&&!r&&c!=null&&f in Object(c))throw new TypeError('JSON-Patch: the path goes through "'+f+'", which is inherited, not part of the document. To read or patch through it on purpose, set `banPrototypeModifications` or `banPrototypeAccess` to false. More info in fast-json-patch README');if(c=bt(c,f,y),r&&u<d&&(!c||typeof c!="object"))throw new H("Cannot perform operation at the desired path","OPERATION_PATH_UNRESOLVABLE",i,e,t)}}}function vt(t,e,r,n,s){if(n===void 0&&(n=!0),s===void 0&&(s=!0),r&&!Array.isArray(e))throw new H("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");n||(t=Z(t));for(var i=new Array(e.length),o=0,a=e.length;o<a;o++)i[o]=tt(t,e[o],r,!0,s,o),t=i[o].newDocument;return i.newDocument=t,i}function Xa(t,e,r){var n=tt(t,e);if(n.test===!1)throw new H("Test operation failed","TEST_OPERATION_FAILED",r,e,t);return n.newDocument}function Dr(t,e,r,n){if(typeof t!="object"||t===null||Array.isArray(t))throw new H("Operation is not an object","OPERATION_NOT_AN_OBJECT",e,t,r);if(wt[t.op]){if(typeof t.path!="string")throw new H("Operation `path` property is not a string","OPERATION_PATH_INVALID",e,t,r);if(t.path.indexOf("/")!==0&&t.path.length>0)throw new H('Operation `path` property must start with "/"',"OPERATION_PATH_INVALID",e,t,r);if((t.op==="move"||t.op==="copy")&&typeof t.from!="string")throw new H("Operation `from` property is not present (applicable in `move` and `copy` operations)","OPERATION_FROM_REQUIRED",e,t,r);if((t.op==="add"||t.op==="replace"||t.op==="test")&&t.value===void 0)throw new H("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_REQUIRED",e,t,r);if((t.op==="add"||t.op==="replace"||t.op==="test")&&Mr(t.value))throw new H("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_CANNOT_CONTAIN_UNDEFINED",e,t,r);if(r){if(t.op=="add"){var s=t.path.split("/").length,i=n.split("/").length;if(s!==i+1&&s!==i)throw new H("Cannot perform an `add` operation at the desired path","OPERATION_PATH_CANNOT_ADD",e,t,r)}else if(t.op==="replace"||t.op==="remove"||t.op==="_get"){if(t.path!==n)throw new H("Cannot perform the operation at a path that does not exist","OPERATION_PATH_UNRESOLVABLE",e,t,r)}else if(t.op==="move"||t.op==="copy"){var o={op:"_get",path:t.from,value:void 0},a=Oi([o],r);if(a&&a.name==="OPERATION_PATH_UNRESOLVABLE")throw new H("Cannot perform the operation from a path that does not exist","OPERATION_FROM_UNRESOLVABLE",e,t,r)}}}else throw new H("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",e,t,r)}function Oi(t,e,r){try{if(!Array.isArray(t))throw new H("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");if(e)vt(Z(e),Z(t),r||!0);else{r=r||Dr;for(var n=0;n<t.length;n++)r(t[n],n,e,void 0)}}catch(s){if(s instanceof H)return s;throw s}}function Kt(t,e){if(t===e)return!0;if(t&&e&&typeof t=="object"&&typeof e=="object"){var r=Array.isArray(t),n=Array.isArray(e),s,i,o;if(r&&n){if(i=t.length,i!=e.length)return!1;for(s=i;s--!==0;)if(!Kt(t[s],e[s]))return!1;return!0}if(r!=n)return!1;var a=Object.keys(t);if(i=a.length,i!==Object.keys(e).length)return!1;for(s=i;s--!==0;)if(!e.hasOwnProperty(a[s]))return!1;for(s=i;s--!==0;)if(o=a[s],!Kt(t[o],e[o]))return!1;return!0}return t!==t&&e!==e}var Qn={};ni(Qn,{compare:()=>ol,generate:()=>Kn,observe:()=>il,unobserve:()=>sl});var Zn=new WeakMap,Ya=(function(){function t(e){this.observers=new Map,this.obj=e}return t})(),el=(function(){function t(e,r){this.callback=e,this.observer=r}return t})();function tl(t){return Zn.get(t)}function rl(t,e){return t.observers.get(e)}function nl(t,e){t.observers.delete(e.callback)}function sl(t,e){e.unobserve()}function il(t,e){var r=[],n,s=tl(t);if(!s)s=new Ya(t),Zn.set(t,s);else{var i=rl(s,e);n=i&&i.observer}if(n)return n;if(n={},s.value=Z(t),e){n.callback=e,n.next=null;var o=function(){Kn(n)},a=function(){clearTimeout(n.next),n.next=setTimeout(o)};typeof window<"u"&&(window.addEventListener("mouseup",a),window.addEventListener("keyup",a),window.addEventListener("mousedown",a),window.addEventListener("keydown",a),window.addEventListener("change",a))}return n.patches=r,n.object=t,n.unobserve=function(){Kn(n),clearTimeout(n.next),nl(s,n),typeof window<"u"&&(window.removeEventListener("mouseup",a),window.removeEventListener("keyup",a),window.removeEventListener("mousedown",a),window.removeEventListener("keydown",a),window.removeEventListener("change",a))},s.observers.set(e,new el(e,n)),n}function Kn(t,e){e===void 0&&(e=!1);var r=Zn.get(t.object);Gn(r.value,t.object,t.patches,"",e),t.patches.length&&vt(r.value,t.patches);var n=t.patches;return n.length>0&&(t.patches=[],t.callback&&t.callback(n)),n}function Gn(t,e,r,n,s){if(e!==t){typeof e.toJSON=="function"&&(e=e.toJSON());for(var i=Lr(e),o=Lr(t),a=!1,l=!1,c=o.length-1;c>=0;c--){var u=o[c],d=t[u];if(et(e,u)&&!(e[u]===void 0&&d!==void 0&&Array.isArray(e)===!1)){var g=e[u];typeof d=="object"&&d!=null&&typeof g=="object"&&g!=null&&Array.isArray(d)===Array.isArray(g)?Gn(d,g,r,n+"/"+ke(u),s):d!==g&&(a=!0,s&&r.push({op:"test",path:n+"/"+ke(u),value:Z(d)}),r.push({op:"replace",path:n+"/"+ke(u),value:Z(g)}))}else Array.isArray(t)===Array.isArray(e)?(s&&r.push({op:"test",path:n+"/"+ke(u),value:Z(d)}),r.push({op:"remove",path:n+"/"+ke(u)}),l=!0):(s&&r.push({op:"test",path:n,value:t}),r.push({op:"replace",path:n,value:e}),a=!0)}if(!(!l&&i.length==o.length))for(var c=0;c<i.length;c++){var u=i[c];!et(t,u)&&e[u]!==void 0&&r.push({op:"add",path:n+"/"+ke(u),value:Z(e[u])})}}}function ol(t,e,r){r===void 0&&(r=!1);var n=[];return Gn(t,e,n,"",r),n}var pp=Object.assign({},Jn,Qn,{JsonPatchError:Jt,deepClone:Z,escapePathComponent:ke,unescapePathComponent:Vt});var Zt=class{constructor(e,r=[]){this.runId=e;this.events=r}#e=0;repeats(e){let r=JSON.stringify(e);return this.events[this.#e]===r?(this.#e+=1,!0):(this.#e=this.events.push(r),!1)}};var Ii=0,Gt=class{constructor(e){this.revision=++Ii;this.#e=e,e?.touch()}#e;touch(e){this.revision=++Ii,this.#e?.touch(this)}reshape(){this.touch(),this.#e?.reshape()}},yt=class extends Gt{constructor(r,n,s){super(r);this.kind=n;this.id=s;this.text="";this.outputSchema=null;this.done=!1}},Ne=class extends Gt{constructor(r,n,s,i){super(r);this.id=n;this.name=s;this.label=i;this.kind="call";this.written="";this.status="running";this.result=null;this.approval=null;this.progress=null;this.interrupt=null;this.card=null;this.startedAt=null;this.endedAt=null}get arguments(){try{return JSON.parse(this.written||"{}")}catch{return null}}},Qt=class extends Gt{constructor(){super(...arguments);this.parts=[];this.children=[];this.usage=null;this.cost=null;this.#e=!1}#e;get text(){return this.#t("text").filter(Boolean).join(`

`)}get reasoning(){return this.#t("reasoning").filter(Boolean).join(`

`)}get notices(){return this.#t("notice")}get tools(){return this.parts.filter(r=>r.kind==="call")}get activity(){let r=this.parts.findLast(n=>n.kind==="call"&&n.status==="running");return r?r.progress||r.label:null}spend(r,n){for(let s of r){let i=o=>{let a=this.usage?this.usage[o]:0;return a===null||s[o]==null?null:a+s[o]};this.usage={inputTokens:i("inputTokens"),outputTokens:i("outputTokens"),totalTokens:i("totalTokens")}}r.length&&n===null?(this.#e=!0,this.cost=null):n!==null&&!this.#e&&(this.cost=(this.cost??0)+n),this.touch()}#t(r){return this.parts.filter(n=>n.kind===r).map(n=>n.text)}},ae=class extends Qt{constructor(r,n,s){super(r);this.id=n;this.group=s;this.invocations=[];this.joinedAt=[];this.lastEnded=null}get current(){return this.invocations.findLast(r=>r.status==="running")??this.invocations.findLast(r=>r.status==="suspended")??this.lastEnded??this.invocations.at(-1)}get title(){return this.current.title}get task(){return this.current.task}get result(){return this.current.result}get agents(){return this.#e().map(r=>r.agent)}get status(){if(kt(this.current.status))return this.current.status;let r=this.#e().map(n=>n.status);return["failed","stopped"].find(n=>r.includes(n))??"completed"}get error(){return this.#e().find(r=>r.status==="failed")?.error??null}#e(){return[...new Map(this.invocations.map(r=>[r.agent,r])).values()]}},je=class extends Qt{constructor(r){super(null);this.id=r;this.messages=[];this.status="running";this.result=null;this.error=null;this.interrupts=[];this.pending=[];this.state={};this.startedAt=null;this.endedAt=null;this.#e=this.revision;this.#t=[]}#e;#t;touch(r){if(super.touch(),!r){this.#e=this.revision,this.#t=[];return}this.#t.at(-1)?.part===r&&this.#t.pop(),this.#t.push({part:r,revision:this.revision})}changedSince(r){if(r<this.#e)return null;let n=this.#t.findLastIndex(s=>s.revision<=r);return new Set(this.#t.slice(n+1).map(({part:s})=>s))}};function kt(t){return t==="running"||t==="suspended"}function Ur(t){return Array.isArray(t)?t.filter(e=>e.type==="text").map(e=>e.text).join(`
`):t??""}function qr(t){return t.replace(/([a-z0-9])(?=[A-Z])/g,"$1 ").replace(/[^\p{L}\p{N}]+/gu," ").trim().toLowerCase().replace(/^./u,r=>r.toUpperCase())||t}function Xn(t){return Mi(t,{id:t.id})}function Mi(t,e){let r={agent:"",title:"",task:null,callId:null,status:"running",result:null,outputSchema:null,error:null,startedAt:null,endedAt:null,...e};return{body:t,invocation:r,unanswered:new Set}}var zr=class{constructor(){this.turns=[];this.state={};this.now=null;this.workers=new Map;this.unfinished=new Set;this.groups=new Map;this.asked=new Map;this.texts=new Map;this.calls=new Map;this.unplaced=new Map}get turn(){return this.turns.at(-1)}openTurn(e){this.turns.push(Object.assign(new je(e),{state:this.state,startedAt:this.now})),this.entry=Xn(this.turn)}hear(e,r){this.asked.get(r.id)!==e&&(this.asked.set(r.id,e),e.messages.push(r),e.touch())}setState(e){this.state=this.turn.state=e,this.turn.touch()}amend(e,r){let n=this.calls.get(e??"");n&&Object.assign(n.call,r).touch()}mark(e,r,n=null){let{body:s,invocation:i}=e;Object.assign(i,{status:r,error:n,endedAt:r==="running"?null:this.now});for(let o of e.unanswered)Object.assign(o,{status:r}).touch();kt(r)?this.unfinished.add(e):(this.unfinished.delete(e),s instanceof ae&&(s.lastEnded=i)),s.reshape()}stopUnfinished(){for(let e of[...this.unfinished].reverse())this.mark(e,"stopped")}worker({subagentRunId:e}){return e?this.workers.get(e)??this.start({subagentRunId:e}):this.entry}start(e){let r=this.workers.get(e.subagentRunId)??this.#e(e);return this.mark(r,"running"),r}#e(e){let r=e.subagentRunId,n=e.name||"agent",s=this.calls.get(e.parentToolCallId),i=(this.workers.get(e.parentSubagentRunId)??s?.worker??this.entry).body,o=s?.worker.body===i?s.call:i,a=this.#t(i,o,r,e.metadata?.group??null),l=Mi(a,{id:r,agent:n,title:e.metadata?.title||qr(n),task:e.metadata?.task??null,callId:e.parentToolCallId??null,startedAt:this.now});a.invocations.push(l.invocation),a.joinedAt.push(a.parts.length),this.workers.set(r,l),this.amend(e.parentToolCallId,{card:a});for(let c of this.unplaced.get(r)??[])this.restateReply(l,c);return this.unplaced.delete(r),l}#t(e,r,n,s){if(s&&e instanceof ae&&e.group===s)return e;let i=JSON.stringify([e.id,s]),o=this.groups.get(i);if(o)return o;let a=new ae(r,n,s);return e.children.push(a),s&&this.groups.set(i,a),a}text(e,r){return this.texts.get(`${e} ${r}`)}addText(e,r,n){let s=new yt(e,r,n);return e.parts.push(s),n!==null&&this.texts.set(`${r} ${n}`,s),s}addCall(e,r,n,s){let i=new Ne(e.body,r,n,s||qr(n));i.startedAt=this.now,e.body.parts.push(i),e.unanswered.add(i),this.calls.set(r,{call:i,worker:e})}toolMessage(e){this.calls.get(e.toolCallId)?.call.result===null&&this.result(e)}result(e){let r=this.calls.get(e.toolCallId);r?.worker.unanswered.delete(r.call),this.amend(e.toolCallId,{status:e.metadata?.status==="error"||e.error?"failed":"completed",result:Ur(e.content?.length?e.content:e.error||""),approval:e.metadata?.approval??null,endedAt:this.now}),r?.call.approval&&r.call.reshape()}restateReply(e,r){if(r.role==="tool")this.toolMessage(r);else if(["assistant","reasoning"].includes(r.role)&&r.content){let n=r.role==="assistant"?"text":"reasoning",s=this.text(n,r.id)??this.addText(e.body,n,r.id);Object.assign(s,{text:Ur(r.content),done:!0}).touch()}for(let n of r.toolCalls??[])this.calls.has(n.id)||this.addCall(e,n.id,n.function.name,n.metadata?.label),this.amend(n.id,{written:n.function.arguments})}};function Li(t,e){let r=e.flatMap(a=>a.toolCalls??[]),n=new Set([...e,...r].map(({id:a})=>a)),s=e.some(a=>a.role==="reasoning"),{turns:i}=t;for(let a of i)a.messages=a.messages.filter(({id:l})=>n.has(l)&&t.asked.get(l)===a),Yn(t,a,n,s);let o=i.slice(0,-1).filter(a=>a.messages.length||a.text||a.tools.length);i.splice(0,i.length-1,...o),t.asked=new Map(i.flatMap(a=>a.messages.map(({id:l})=>[l,a]))),t.unplaced.clear(),ll(t,e)}function Yn(t,e,r,n){e.parts=e.parts.filter(s=>{let i=s.kind==="reasoning"&&s.done&&!n;return s.id===null||r.has(s.id)||i?!0:(s.kind==="call"?al(t,e,s):t.texts.delete(`${s.kind} ${s.id}`),!1)});for(let s of e.children)Yn(t,s,r,n);e.touch()}function al(t,e,r){t.calls.get(r.id)?.worker.unanswered.delete(r),t.calls.delete(r.id),r.card?.invocations[0].callId===r.id&&(Yn(t,r.card,new Set,!0),e.children=e.children.filter(n=>n!==r.card),t.groups=new Map([...t.groups].filter(([,n])=>n!==r.card)))}function ll(t,e){let r=e.findLast(s=>s.role==="user"),n=t.entry;for(let s of e){let i=s.subagentRunId;if(s.role==="user"){let o=t.asked.get(s.id)??t.turn;!t.asked.has(s.id)&&(o.messages.length||s!==r)&&(o=new je(s.id),o.status="completed",t.turns.splice(-1,0,o)),t.hear(o,s),n=o===t.entry.body?t.entry:Xn(o)}else!i||t.workers.has(i)?t.restateReply(t.workers.get(i)??n,s):(t.unplaced.has(i)||t.unplaced.set(i,[]),t.unplaced.get(i).push(s))}}var $e=class{#e=new zr;#t=new Zt;#r=new Map;get turns(){return this.#e.turns}get state(){return this.#e.state}feed(e){let r=this.#s(e.type);r&&(this.#e.now=e.timestamp??null,!this.turns.length&&e.type!=="RUN_STARTED"&&this.#e.openTurn(""),r.call(this,e))}#s(e){switch(e){case"RUN_STARTED":return this.#i;case"RUN_FINISHED":return this.#o;case"RUN_ERROR":return this.#a;case"SUBAGENT_STARTED":return r=>this.#e.start(r);case"SUBAGENT_FINISHED":case"SUBAGENT_ERROR":return this.#c;case"TOOL_CALL_START":case"TOOL_CALL_ARGS":case"TOOL_CALL_CHUNK":return this.#h;case"TOOL_CALL_RESULT":return r=>this.#e.result(r);case"CUSTOM":return this.#d;case"STATE_SNAPSHOT":return r=>this.#e.setState(r.snapshot??null);case"STATE_DELTA":return this.#u;case"MESSAGES_SNAPSHOT":return r=>Li(this.#e,r.messages);default:return cl.test(e)?this.#l:void 0}}#i(e){let r=this.#e,n=e.metadata?.turn,s=e.input?.messages??[],i=s.filter(l=>l.role==="user"&&(n||!r.asked.has(l.id))),o=this.turns.at(-1),a=o?.status==="running"&&e.runId===this.#t.runId;if(this.#t=new Zt(e.runId,a?this.#t.events:[]),o){for(let{toolCallId:l}of o.interrupts)r.amend(l,{interrupt:null});Object.assign(o,{interrupts:[],pending:[]}).touch()}(!o||(n?o.id!==n:i.length||o.status!=="suspended"))&&(o&&kt(o.status)&&(o.status="stopped",r.stopUnfinished()),r.openTurn(n||e.runId||"")),Object.assign(r.turn,{status:"running",error:null,endedAt:null}),r.mark(r.entry,"running");for(let l of i)r.hear(r.turn,l);for(let l of s)l.role==="tool"&&r.toolMessage(l);e.input?.state!=null&&r.setState(e.input.state)}#n(e){let{turn:r,now:n}=this.#e;return r.spend(e.usage??[],e.metadata?.cost??null),r.endedAt=n,r}#o(e){let r=this.#e,n=this.#n(e);if(n.result=e.result??null,e.outcome?.type==="cancelled")return n.status="stopped",r.stopUnfinished();n.interrupts=e.outcome?.interrupts??[];for(let i of n.interrupts)r.amend(i.toolCallId,{interrupt:i});let s=e.outcome?.pendingToolCallIds??[];n.pending=s.length?s.flatMap(i=>r.calls.get(i)?.call??[]):[...r.unfinished].flatMap(i=>[...i.unanswered]).filter(i=>!i.card&&!i.interrupt),n.status=n.interrupts.length||n.pending.length?"suspended":"completed";for(let i of[...r.unfinished])i.invocation.status==="running"&&r.mark(i,i.unanswered.size?n.status:"completed");n.status==="completed"&&r.stopUnfinished()}#a(e){let r=this.#e,n=this.#n(e);n.status="failed",n.error=Ni(e);for(let s of[...r.unfinished])s.invocation.status==="running"&&r.mark(s,"failed",n.error);r.stopUnfinished()}#c(e){let r=this.#e.worker(e),{usage:n,cost:s=null,outputSchema:i=null}=e.metadata??{};if(this.#t.repeats(e)||r.body.spend(n?[n]:[],s),e.type==="SUBAGENT_ERROR"){let o=e.code==="stopped"?"stopped":"failed";this.#e.mark(r,o,Ni(e))}else e.outcome?.type==="suspended"?this.#e.mark(r,"suspended"):(Object.assign(r.invocation,{result:e.result??null,outputSchema:i}),this.#e.mark(r,"completed"))}#l(e){let r=this.#e,n=e.type.startsWith("TEXT")?"text":"reasoning",s=this.#p(e,"messageId");if(!s)return;let i=r.text(n,s);i||(i=r.addText(r.worker(e).body,n,s),i.outputSchema=e.metadata?.outputSchema??null),i.text+=e.delta??"",i.done=/_(END|CHUNK)$/.test(e.type),i.touch()}#p(e,r){if(!e.type.endsWith("_CHUNK"))return e[r];let n=`${e.type} ${e.subagentRunId??""}`;return e[r]&&this.#r.set(n,e[r]),this.#r.get(n)}#h(e){let r=this.#e,n=this.#p(e,"toolCallId")??"";!r.calls.has(n)&&e.toolCallName&&r.addCall(r.worker(e),n,e.toolCallName,e.metadata?.label);let s=e.type==="TOOL_CALL_START"?"":r.calls.get(n)?.call.written;r.amend(n,{written:s+(e.delta??"")})}#d(e){let r=this.#e,n=e.value?.text;typeof n=="string"&&(e.name==="cuecard.notice"&&!this.#t.repeats(e)?Object.assign(r.addText(r.worker(e).body,"notice",null),{text:n,done:!0}):e.name==="cuecard.progress"&&r.amend(e.value.toolCallId,{progress:n}))}#u(e){try{let r=vt(this.state,structuredClone(e.delta),!0,!1);this.#e.setState(r.newDocument)}catch{}}};function ji(t){let e=new $e;for(let r of t)e.feed(r);return e.turns}var cl=/^(TEXT|REASONING)_MESSAGE_(START|CONTENT|END|CHUNK)$/;function Ni(t){return{message:t.message??"",code:t.code??null}}var Xt=class t{#e=new $e;#t=[];#r=new Map;get turns(){return this.#e.turns}feed(e){this.#e.feed(e),this.#t.push(e);let r=this.turns.at(-1)?.id??"",n=this.#r.get(r)??{start:this.#t.length-1};this.#r.set(r,n),!e.subagentRunId&&(e.type==="TEXT_MESSAGE_START"&&(n.reply=e.messageId),e.type==="TOOL_CALL_START"&&(n.reply=e.parentMessageId))}before(e){let r=new t;for(let n of this.#t.slice(0,this.#r.get(e.id)?.start??0))r.feed(n);return r}anchor(){let e=this.turns.at(-1);if(!e)return[];let r=this.#r.get(e.id)?.reply,n=r?[{id:r,role:"assistant",content:""}]:[];return r&&(e.status==="completed"||e.status==="suspended")?n:[...e.messages.slice(-1),...n]}};var $t=class extends Error{},Hr=class{constructor(e,r=Ee()){this.phase="idle";this.offline=!1;this.stopping=!1;this.answers=new Map;this.branches=[];this.#t=new Xt;this.#r=new AbortController;this.#i=!1;this.#n=!0;this.#o=0;this.#a=new Map;this.#e=e,this.id=r}#e;#t;#r;#s;#i;#n;#o;#a;#c;get turns(){return this.#t.turns}get busy(){return this.phase!=="idle"}get title(){return Me(this.turns[0]?.messages[0]?.content??"").slice(0,200)}get open(){return this.turns.at(-1)?.interrupts??[]}async load(e=""){let r=this.#h("loading"),n=new Xt;this.answers=new Map;let s=this.#m(e),i=()=>{},o=async a=>{let l=await this.#e.routes.events(this.id,e,r,a);return e?i=await s:s.then(c=>c()),l};this.#s=this.#f(r,o,()=>(this.#t!==n&&i(),this.#t=n)),await this.#s}async send(e){if(this.busy)return!1;JSON.stringify(this.#c?.message.content)!==JSON.stringify(e)&&(this.#c={message:{id:Ee(),role:"user",content:e},runId:Ee()});let{message:r,runId:n}=this.#c,s=this.open.map(({id:o})=>this.answers.get(o)??{interruptId:o,status:"cancelled"});this.outgoing=r;let i=[...this.#t.anchor(),...this.#p(),r];return this.#u({messages:i,resume:s,runId:n,says:r.id})}async redo(e,r){return!this.busy&&this.#u({messages:[r],replaces:e})}async retry(e){return this.#n?!this.busy&&this.#u({messages:[]}):this.redo(e,e.messages.at(-1))}answer(e){this.answers=new Map(this.answers).set(e.interruptId,e),this.#e.changed(),this.resume()}withdraw(e){this.answers.delete(e),this.#e.changed()}async resume(){let e=this.open.flatMap(({id:s})=>this.answers.get(s)??[]),r=this.#p(),n=this.#l().some(({id:s})=>this.#a.has(s)&&!this.#a.get(s));this.#i||this.busy||n||e.length<this.open.length||(e.length||r.length)&&await this.#u({messages:r,resume:e})}async stop(){if(this.stopping=!0,this.#e.changed(),this.phase!=="sending"){if(!this.#e.routes.stored)return this.#r.abort(),this.#t.feed({type:"RUN_FINISHED",outcome:{type:"cancelled"}}),this.#d();try{await this.#e.routes.cancel(this.id),await this.#s,!this.#i&&this.turns.at(-1)?.status==="suspended"&&await this.load()}catch(e){this.stopping=!1,this.problem={kind:"notStopped",error:e},this.#e.changed()}}}signedIn(){let{kind:e,error:r}=this.problem??{};if(Le(r,401)){if(e==="notOpened"||e==="cutOff")return void this.load();this.problem=e==="answersNotSent"?{kind:e,error:""}:void 0,this.#e.changed()}}dismiss(){this.problem=void 0,this.#e.changed()}close(){this.#i=!0,this.phase!=="sending"&&this.#r.abort()}#l(){return this.turns.at(-1)?.pending??[]}#p(){return this.#l().flatMap(({id:e})=>this.#a.get(e)??[])}#h(e){return this.#r.abort(),this.#r=new AbortController,this.phase=e,this.problem=void 0,this.#e.changed(),this.#r.signal}#d(e){this.phase="idle",this.offline=this.stopping=!1,this.outgoing=void 0,this.problem=e,this.#e.changed()}async#u(e){let{routes:r}=this.#e,n=this.#h("sending"),s={threadId:this.id,runId:e.runId??Ee(),messages:e.messages,resume:e.resume??[],tools:Ci(this.#e.tools()),forwardedProps:{background:r.stored}};try{let i=Ir(await r.run(s,n)),o=await dl(i,e.says);this.#S(e);let a=o.event.metadata?.turn??"";(e.replaces||this.branches.length>1)&&this.#m(a).then(c=>c());let l=c=>r.stored&&c?r.events(this.id,a,n,c):r.run(s,n,c);return this.#s=this.#f(n,l,()=>this.#t,ul(o,i)),!0}catch(i){return i instanceof $t&&r.stored&&await this.load(),this.#d({kind:e.resume&&!e.says?"answersNotSent":"notSent",error:i}),!1}}#S(e){e.replaces&&(this.#t=this.#t.before(e.replaces)),this.phase="running",this.#n=!0,this.#c=void 0,this.#e.stored(),this.stopping&&this.stop(),this.#i&&this.#r.abort()}async#f(e,r,n,s){let i=({event:l})=>{n().feed(l),l.type==="RUN_STARTED"&&this.answers.size&&(this.answers=new Map),this.phase="running",this.outgoing=void 0,this.#e.changed()},o=l=>{this.offline=!l,this.#e.changed()};try{await Ei({signal:e,open:r,take:i,online:o},s)}catch(l){Le(l,403)&&(this.#e.routes.stored=!1),e.aborted||this.#d({kind:this.phase==="loading"?"notOpened":"cutOff",error:l});return}if(e.aborted)return;let{stopping:a}=this;this.#d(),this.#e.stored(),a||this.#w()}async#w(){let e=this.#l().map(async r=>{let n=this.#e.tools().find(({name:s})=>s===r.name);!n||this.#a.has(r.id)||(this.#a.set(r.id,void 0),this.#a.set(r.id,await Ri(n,r.id,r.arguments)),await this.resume())});await Promise.all(e)}async#m(e){let{routes:r}=this.#e,n=++this.#o,s=r.stored&&await r.thread(this.id,e).catch(()=>{});return()=>{!s||n!==this.#o||(this.branches=s.branches,this.#n=s.branches.some(({current:i,via:o})=>i&&!o),this.#e.changed())}}};async function dl(t,e){let{value:r}=await t.next().catch(()=>({value:void 0}));if(!r)throw new Xe("The stream ended before the run began.");let{type:n,message:s,input:i}=r.event;if(n==="RUN_ERROR")throw new Qe(503,s);if(e&&!i?.messages.some(({id:o})=>o===e))throw new $t;return r}async function*ul(t,e){yield t,yield*e}var Br=class{constructor(e){this.state="confirmed";this.#r=0;this.#s=!1;this.#e=e}#e;#t;#r;#s;async notice(e){let r=await e.headers().then(i=>JSON.stringify([e.base,...i]),()=>"");if(this.#s||r===this.#t)return;let n=this.#t!==void 0,s=this.tag!==void 0;this.#t=r,this.tag&&this.#n("checking"),n&&!s&&this.#e.first(),await this.#i(e,n&&s)}close(){this.#s=!0,this.#r++}async recheck(e){this.tag&&await this.#i(e,this.state!=="confirmed")}async#i(e,r){let n=++this.#r;for(let s=0;n===this.#r;s++){try{let i=await e.userTag();if(n!==this.#r)return;if((this.tag??i)!==i)return this.#e.other();this.tag=i,this.#n("confirmed"),r&&this.#e.same();return}catch(i){if(n!==this.#r||(this.error=i,this.state==="checking"&&this.#n("unconfirmed"),!Ye(i)))return}await mt(s)}}#n(e){this.state=e,this.#e.changed()}};var es=new Map,rt=class{#e;#t;constructor(e,r,n){let s=new URL(n,location.href);this.#e=e,this.#t=`cuecard-${r} ${s.origin===location.origin?s.pathname:s}`}get(){try{return es.get(this.#t)??window[this.#e].getItem(this.#t)??""}catch{return""}}set(e){try{e?window[this.#e].setItem(this.#t,e):window[this.#e].removeItem(this.#t),es.delete(this.#t)}catch{es.set(this.#t,e)}}};var Di={ids:50,characters:6e3},Fr=class{#e;constructor(e){this.#e=new rt("localStorage","threads",e)}get#t(){return this.#e.get().split(`
`).filter(Boolean)}add(e){this.#e.set([...new Set([e,...this.#t])].join(`
`))}delete(e){this.#e.set(this.#t.filter(r=>r!==e).join(`
`))}batch(e){let r=this.#t,n=Di.characters,s=r.slice(e,e+Di.ids).filter(i=>(n-=encodeURIComponent(i).length)>=0);return{ids:s,next:e+s.length<r.length?e+s.length:null}}};var pl=5e3,Ui=50,Wr=class{constructor(e,r){this.items=[];this.status="loading";this.cursor=null;this.#s=!1;this.#i=[];this.#n=Ui;this.#o=0;this.#e=e,this.#t=r,this.#r=new Fr(e.base)}#e;#t;#r;#s;#i;#n;#o;remember(e){(!this.#s||this.#e.operatorKey)&&this.#r.add(e),this.status!=="ready"&&this.#i.push(e)}async refresh(){let e=++this.#o;for(let r=0;e===this.#o&&this.status!=="closed";r++){try{let n=await this.#a();e===this.#o&&this.#c(n);return}catch(n){if(e!==this.#o||(Le(n,403)&&await this.#e.probe(),this.status=Le(n,403)?"closed":Ye(n)?"offline":"failed",this.error=n,!Ye(n)))return}finally{this.#t()}await mt(r)}}async more(){if(!this.#s)return this.#n=this.items.length+Ui,this.refresh();let{threads:e,nextCursor:r}=await this.#e.threads(this.cursor??"",[]);this.cursor=r,this.#l([...this.items,...ts(e,this.items)])}async rename(e,r){let n=await this.#e.rename(e,r);this.#l(this.items.map(s=>s.id===e?n:s))}async delete(e){await this.#e.delete(e).catch(r=>{if(!Le(r,404))throw r}),this.#r.delete(e),this.#l(this.items.filter(r=>r.id!==e)),this.refresh()}close(){this.#o++}async#a(){let e=[],r=0;for(;r!==null&&e.length<this.#n;){let{ids:n,next:s}=this.#r.batch(r),i=await this.#e.threads("",n);if(!i.knownOnly)return i;e.push(...ts(i.threads,e)),r=s}return e.sort((n,s)=>s.updatedAt.localeCompare(n.updatedAt)),{threads:e,nextCursor:r?.toString()??null,knownOnly:!0}}#c({threads:e,nextCursor:r,knownOnly:n}){let s=e.at(-1)?.updatedAt??"",o=this.#s&&!n&&r&&this.items.some(a=>a.updatedAt>=s)?ts(this.items,e).filter(a=>a.updatedAt<=s):[];o.length||(this.cursor=r),this.#s=!n;for(let a of this.#i.splice(0))this.#s&&!this.#e.operatorKey&&this.#r.delete(a);if(this.items=[...e,...o],this.status="ready",e.some(a=>a.status==="running")){let a=this.#o;setTimeout(()=>a===this.#o&&this.refresh(),pl)}}#l(e){this.items=e,this.#t()}};function ts(t,e){let r=new Set(e.map(n=>n.id));return t.filter(n=>!r.has(n.id))}var St="M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z",hl={running:"M8 1.75A6.25 6.25 0 1 1 1.75 8",suspended:`${St}M6.4 5.9v4.2M9.6 5.9v4.2`,completed:`${St}M5.4 8.2l1.8 1.8l3.4-3.8`,failed:"M7.1 2.5a1 1 0 0 1 1.8 0l5.4 9.8a1 1 0 0 1-.9 1.5H2.6a1 1 0 0 1-.9-1.5ZM8 6.2v3M8 11.4v.1",stopped:`${St}M6.25 6.25h3.5v3.5h-3.5Z`,denied:`${St}M3.6 3.6l8.8 8.8`,info:`${St}M8 7.5V11M8 5.1v.1`,question:`${St}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.6-.9 1.1M8 11.1v.1`,shield:"M8 1.75l5 1.8v4.2c0 3-2 5.3-5 6.5c-3-1.2-5-3.5-5-6.5v-4.2ZM6 7.9l1.5 1.5L10 6.5",reasoning:"M6.25 14h3.5M6 11.5c0-1.8-2.25-2.4-2.25-5.3a4.25 4.25 0 0 1 8.5 0c0 2.9-2.25 3.5-2.25 5.3Z",task:"M3.5 3v4a2.5 2.5 0 0 0 2.5 2.5h6.5M9.75 6.5l3 3l-3 3",braces:"M5.75 2.5c-3 0-.25 5.5-3.25 5.5c3 0 .25 5.5 3.25 5.5M10.25 2.5c3 0 .25 5.5 3.25 5.5c-3 0-.25 5.5-3.25 5.5",check:"M3.5 8.4l3 3l6-6.8",chevron:"M6 4l4 4l-4 4",close:"M4 4l8 8M12 4l-8 8"};function rs(t,e=""){return h`<svg class="icon" data-icon=${e} viewBox="0 0 16 16" aria-hidden="true">
    <path d=${t}></path>
  </svg>`}function U(t){return rs(hl[t],t)}var fl={font:'Inter, ui-sans-serif, system-ui, -apple-system, "Segoe UI", sans-serif',mono:'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace',radius:"10px",background:"light-dark(#ffffff, #111214)",surface:"light-dark(#ffffff, #17181b)",subtle:"light-dark(#f7f7f8, #1d1e22)",hover:"light-dark(#f0f0f3, #25262b)",border:"light-dark(#e5e5e9, #2b2c32)","border-strong":"light-dark(#cfd0d6, #43454d)",text:"light-dark(#1a1b1f, #ececef)",muted:"light-dark(#63656f, #a0a2ac)",accent:"light-dark(#4f52d9, #9598ff)","on-accent":"light-dark(#ffffff, #111214)",success:"light-dark(#17794a, #52c78c)",warning:"light-dark(#935700, #f0b54f)",danger:"light-dark(#c0292f, #ff8a8a)"},gl=Object.entries(fl).map(([t,e])=>`--_${t}: var(--cuecard-${t}, ${e});`).join(""),ge=L`
  :host {
    ${vr(gl)}
    display: block;
    color: var(--_text);
    font: var(--cuecard-font-size, 15px) / 1.6 var(--_font);
    -webkit-font-smoothing: antialiased;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--_accent);
    outline-offset: 2px;
  }
  button,
  input,
  textarea {
    font: inherit;
    color: inherit;
  }
  button {
    padding: 0;
    border: 0;
    background: none;
    text-align: start;
    cursor: pointer;
  }
  button:disabled {
    opacity: 0.5;
    cursor: default;
  }
  .icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .icon[data-icon="running"] {
    animation: spin 0.9s linear infinite;
  }
  .button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    min-height: 32px;
    padding: 0 12px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
    font-size: 13px;
    font-weight: 500;
  }
  .button:enabled:hover {
    background: var(--_hover);
  }
  .button.primary {
    border-color: transparent;
    background: var(--_accent);
    color: var(--_on-accent);
  }
  .button.primary:enabled:hover {
    background: color-mix(in srgb, var(--_accent) 88%, var(--_text));
  }
  .button.quiet {
    border-color: transparent;
    background: none;
    color: var(--_muted);
  }
  .field {
    width: 100%;
    padding: 6px 10px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
  }
  .field:focus-visible {
    outline-offset: -1px;
  }
  ::placeholder {
    color: var(--_muted);
  }
  .sr-only {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
  @media (pointer: coarse) {
    .button {
      min-height: 40px;
    }
    .field {
      font-size: 16px;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    ::before,
    ::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;function ns(t){return new URLSearchParams(location.search).get(t)??""}function qi(t,e,r){if(e===ns(t))return;let n=new URL(location.href);e?n.searchParams.set(t,e):n.searchParams.delete(t),history[r](history.state,"",n)}var nt={running:"Running",suspended:"Needs you",completed:"Done",failed:"Failed",stopped:"Stopped",waiting:"Waiting",working:"Working",writing:"Writing",thinking:"Thinking",reasoning:"Reasoning",task:"Task",toolArguments:"Arguments",toolResult:"Result",toolError:"Error",toolName:"Function",oneRow:"1 row",rows:"{count} rows",table:"Table",code:"Code",moreRows:"Show more ({count} rows left)",moreText:"Show more ({count} characters left)",image:"Image: {text}",checked:"Checked",unchecked:"Not checked",approvalNeeded:"Approval needed",approve:"Approve",approveEdited:"Approve with changes",deny:"Deny",denyReason:"Reason (optional)",editArguments:"Edit",back:"Back",invalidJson:"This is not valid JSON.",expiresAt:"Expires {time}",approved:"Approved",approvedEdited:"Approved with changes",denied:"Denied",skipped:"Skipped",expired:"Expired",answered:"Answered",changeAnswer:"Change",notAccepted:"The last answer was not accepted. Check it and try again.",question:"Question",yourAnswer:"Your answer",otherAnswer:"Something else",answerNeeded:"Choose or type an answer.",submitAnswer:"Send answer",skip:"Skip",turnFailed:"This reply failed",tokens:"{count} tokens",tokensInOut:"{input} in, {output} out",milliseconds:"{ms}ms",seconds:"{s}s",minutes:"{m}m {s}s",hours:"{h}h {m}m",announcement:"{title}: {status}"};function P(t,e){return t.replace(/\{(\w+)\}/g,(r,n)=>String(e[n]??r))}var ml=1e3,Yt=class{#e;#t="";about(e,r){let n=e.turns.at(-1);if(n?.status==="running"||e.phase==="sending")[this.#e,this.#t]=[e,""];else if(this.#e===e&&n&&!e.busy){this.#e=void 0;let s=P(r.replyFinished,{text:n.text.slice(0,ml)});e.problem||(this.#t=n.status==="completed"?s:r[n.status])}return this.#t}};var xl={},De=re(class extends oe{constructor(){super(...arguments),this.ot=xl}render(t,e){return e()}update(t,[e,r]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,s)=>n===this.ot[s]))return B}else if(this.ot===e)return B;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,r)}});var zi=re(class extends oe{constructor(t){if(super(t),t.type!==ue.PROPERTY&&t.type!==ue.ATTRIBUTE&&t.type!==ue.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!Er(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[e]){if(e===B||e===m)return e;let r=t.element,n=t.name;if(t.type===ue.PROPERTY){if(e===r[n])return B}else if(t.type===ue.BOOLEAN_ATTRIBUTE){if(!!e===r.hasAttribute(n))return B}else if(t.type===ue.ATTRIBUTE&&r.getAttribute(n)===e+"")return B;return gt(t),e}});var bl={plus:"M8 3v10M3 8h10",menu:"M2.5 4.5h11M2.5 8h11M2.5 11.5h11",close:"M4 4l8 8M12 4l-8 8",check:"M3.5 8.4l3 3l6-6.8",edit:"M9.5 4l2.5 2.5M2.5 13.5l.6-3.1l7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6Z",trash:"M2.75 4.25h10.5M6 4.25v-2h4v2M4 4.25l.6 9.5h6.8l.6-9.5M6.7 7v4M9.3 7v4",copy:"M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5ZM10.5 3.2Q10.2 2.5 9 2.5H4A1.5 1.5 0 0 0 2.5 4v5q0 1.2.7 1.5",again:"M13.2 9.3A5.4 5.4 0 1 1 12.4 4.9M13 2v3.3H9.7",image:"M3.75 2.5h8.5q1.25 0 1.25 1.25v8.5q0 1.25-1.25 1.25h-8.5q-1.25 0-1.25-1.25v-8.5q0-1.25 1.25-1.25ZM4 13.5l6-6l3.5 3.3M5.8 5.7v.2",up:"M8 13V3.2M3.8 7.2L8 3l4.2 4.2",down:"M8 3v9.8M3.8 8.8L8 13l4.2-4.2",arrow:"M3 8h9.8M8.8 3.8L13 8l-4.2 4.2",previous:"M10 4L6 8l4 4",next:"M6 4l4 4l-4 4",stop:"M4.75 4.75h6.5v6.5h-6.5Z"};function Ue(t){return rs(bl[t],t)}function K(t,e,r,n=!1){return h`<button
    type="button"
    class="tool"
    data-does=${t}
    aria-label=${e}
    title=${e}
    ?disabled=${n}
    @click=${r}
  >
    ${Ue(t)}
  </button>`}function er(t){return t.isComposing||t.keyCode===229}function Vr(t){t.key!=="Enter"||t.shiftKey||er(t)||(t.preventDefault(),t.target.form.requestSubmit())}function At(t,e){return t instanceof Xe?e.unreachable:t instanceof $t?e.outdated:t instanceof Error?t.message:String(t)}var qe=L`
  .tool {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 28px;
    height: 28px;
    border-radius: 6px;
    color: var(--_muted);
  }
  .tool:enabled:hover {
    background: var(--_hover);
    color: var(--_text);
  }
  .tool:focus-visible {
    outline-offset: -2px;
  }
  .growing {
    display: block;
    width: 100%;
    max-height: 30vh;
    padding: 0;
    border: 0;
    background: none;
    field-sizing: content;
    resize: none;
  }
  .growing:focus-visible {
    outline: none;
  }
  .box {
    border: 1px solid var(--_border-strong);
    border-radius: calc(var(--_radius) + 4px);
    background: var(--_surface);
    transition:
      border-color 0.12s,
      box-shadow 0.12s;
  }
  .box:has(textarea:focus) {
    border-color: var(--_accent);
    box-shadow: 0 0 0 3px color-mix(in srgb, var(--_accent) 12%, transparent);
  }
  @supports not (field-sizing: content) {
    .growing {
      min-height: 3lh;
    }
  }
  @media (pointer: coarse) {
    .tool {
      width: 36px;
      height: 36px;
    }
    .growing {
      font-size: 16px;
    }
  }
`;var Kr=["image/png","image/jpeg","image/gif","image/webp"],Hi=10;async function Bi(t,e){let{name:r,type:n}=t;if(!Kr.includes(n))return P(e.notAnImage,{name:r});if(t.size>Hi*1e6)return P(e.imageTooLarge,{name:r,megabytes:Hi});try{return(await createImageBitmap(t)).close(),{type:"image",source:{type:"data",value:(await wl(t)).split(",")[1],mimeType:n},metadata:{filename:r}}}catch{return P(e.imageUnreadable,{name:r})}}function wl(t){return new Promise((e,r)=>{let n=new FileReader;n.onload=()=>e(n.result),n.onerror=r,n.readAsDataURL(t)})}function Jr(t,e){return String(t.metadata?.filename??e.attachment)}function Zr(t,e){let{type:r,mimeType:n="",value:s}=t.source??{};return r==="data"&&Kr.includes(n)?h`<img alt=${Jr(t,e)} src="data:${n};base64,${s}" />`:h`<span class="file">${Jr(t,e)}</span>`}var vl={heading:"What should the team work on?",suggestions:"Suggested questions",threads:"Chats",newThread:"New chat",showThreads:"Show chats",hideThreads:"Hide chats",noThreads:"Your chats appear here.",olderThreads:"Show older chats",threadsOffline:"Reconnecting\u2026",threadsUnlisted:"This server does not list chats. Keep the address to come back to this one.",threadsClosed:"This server does not open saved chats from here, so a reload starts a new one.",today:"Today",thisWeek:"Last 7 days",earlier:"Earlier",rename:"Rename",renameThread:"Rename {title}",threadTitle:"Chat title",delete:"Delete",deleteThread:"Delete {title}",confirmDelete:"Delete this chat for good?",cancel:"Cancel",conversation:"Conversation",youSaid:"You said",teamSaid:"The team replied",loading:"Loading\u2026",message:"Message",placeholder:"Send a message",placeholderWaiting:"Answer above, or type to skip",send:"Send",stop:"Stop",stopping:"Stopping\u2026",attach:"Attach images",attachment:"Attachment",removeAttachment:"Remove {name}",notAnImage:"{name} is not a PNG, JPEG, GIF or WebP image.",imageTooLarge:"{name} is larger than {megabytes} MB.",imageUnreadable:"{name} could not be read.",copyMessage:"Copy message",copyReply:"Copy reply",copied:"Copied",editMessage:"Edit message",regenerate:"Regenerate",tryAgain:"Try again",previousVersion:"Previous version",nextVersion:"Next version",version:"Version {number} of {count}",latest:"Jump to latest",answersHeld:"{count} of {total} answered. The team goes on after the last.",reconnecting:"Connection lost. Reconnecting\u2026",tokenNeeded:"This chat needs an access token.",token:"Access token",signIn:"Sign in",signOut:"Sign out",dismiss:"Dismiss",notSent:"Not sent. {reason}",answersNotSent:"Your answer was not sent. {reason}",notOpened:"This chat could not be opened. {reason}",notStopped:"The run was not stopped. {reason}",notChanged:"That did not work. {reason}",cutOff:"The reply was cut off. {reason}",unreachable:"The server could not be reached.",outdated:"This chat has moved on, and waits for an answer.",replyFinished:"The reply is complete. {text}"},Ce={...nt,...vl};var tr=class{constructor(){this.text="";this.attachments=[]}take(){let e=Rr(this.text.trim(),this.attachments);return[this.text,this.attachments]=["",[]],e}putBack(e){this.text=[Me(e),this.text].filter(Boolean).join(`

`),this.attachments=[...Ft(e),...this.attachments]}},ss=class extends V{constructor(){super(...arguments);this.draft=new tr;this.strings=Ce;this.mode="ready";this.send=()=>{};this.stop=()=>{};this.refused=[];this.reading=0}static{this.properties={draft:{},strings:{},mode:{},refused:{state:!0},reading:{state:!0}}}focus(){this.renderRoot.querySelector("textarea")?.focus({preventScroll:!0})}async attach(r){let{draft:n}=this;this.reading++;let s=await Promise.all(r.map(i=>Bi(i,this.strings)));n.attachments=[...n.attachments,...s.filter(i=>typeof i!="string")],this.refused=s.filter(i=>typeof i=="string"),this.reading--}get sendable(){return!!(this.draft.text.trim()||this.draft.attachments.length)&&!this.reading&&(this.mode==="ready"||this.mode==="waiting")}render(){let{strings:r,draft:n,mode:s}=this,i=s==="stopping"?r.stopping:r.stop;return h`<form class="box" @submit=${this.submit}>
      ${this.refused.map(o=>h`<p role="alert">${o}</p>`)}
      ${n.attachments.length?h`<ul>
              ${n.attachments.map(o=>this.preview(o))}
            </ul>`:m}
      <textarea
        class="growing"
        rows="1"
        dir="auto"
        enterkeyhint="send"
        aria-label=${r.message}
        placeholder=${s==="waiting"?r.placeholderWaiting:r.placeholder}
        .value=${zi(n.text)}
        @input=${this.typed}
        @keydown=${Vr}
        @paste=${this.pasted}
      ></textarea>
      <input type="file" hidden multiple accept=${Kr.join()} @change=${this.picked} />
      ${K("image",r.attach,()=>this.renderRoot.querySelector("input").click())}
      ${s==="running"||s==="stopping"?h`<button
              type="button"
              class="go halt"
              aria-label=${i}
              title=${i}
              ?disabled=${s==="stopping"}
              @click=${()=>(this.stop(),this.focus())}
            >
              ${Ue("stop")}
            </button>`:h`<button
              class="go"
              aria-label=${r.send}
              title=${r.send}
              ?disabled=${!this.sendable}
            >
              ${Ue("up")}
            </button>`}
    </form>`}preview(r){let n=()=>{this.draft.attachments=this.draft.attachments.filter(i=>i!==r),this.requestUpdate(),this.focus()},s=P(this.strings.removeAttachment,{name:Jr(r,this.strings)});return h`<li>
      ${De([r],()=>Zr(r,this.strings))}${K("close",s,n)}
    </li>`}typed(r){this.draft.text=r.target.value,this.requestUpdate()}pasted(r){let n=r.clipboardData;!n?.files.length||n.getData("text/plain")&&n.getData("text/html")||(r.preventDefault(),this.attach([...n.files]))}picked(r){let n=r.target;this.attach([...n.files]),n.value="",this.focus()}submit(r){r.preventDefault(),this.sendable&&(this.refused=[],this.send(this.draft.take()),this.focus())}static{this.styles=[ge,qe,L`
      form {
        display: grid;
        grid-template-columns: minmax(0, 1fr) auto auto;
        gap: 0 6px;
        align-items: end;
        padding: 9px 9px 9px 16px;
        box-shadow:
          0 1px 2px #0000000a,
          0 4px 16px #00000008;
      }
      textarea.growing {
        padding: 4px 0;
      }
      p,
      ul {
        grid-column: 1 / -1;
        margin: 4px 0 8px;
      }
      p {
        color: var(--_danger);
        font-size: 13px;
        overflow-wrap: anywhere;
      }
      ul {
        display: flex;
        flex-wrap: wrap;
        gap: 12px;
        padding: 0;
        list-style: none;
      }
      li {
        position: relative;
      }
      img {
        display: block;
        width: 60px;
        height: 60px;
        border: 1px solid var(--_border);
        border-radius: 8px;
        object-fit: cover;
      }
      li .tool {
        position: absolute;
        top: -8px;
        inset-inline-end: -8px;
        width: 24px;
        height: 24px;
        border: 1px solid var(--_border-strong);
        border-radius: 50%;
        background: var(--_surface);
      }
      li .icon {
        width: 12px;
        height: 12px;
      }
      form > .tool,
      .go {
        width: 32px;
        height: 32px;
        border-radius: 8px;
      }
      .go {
        display: grid;
        place-items: center;
        background: var(--_accent);
        color: var(--_on-accent);
      }
      .go .icon {
        stroke-width: 1.8;
      }
      .go:disabled {
        background: var(--_hover);
        color: var(--_muted);
        opacity: 1;
      }
      .halt {
        background: var(--_text);
        color: var(--_background);
      }
      .halt .icon {
        fill: currentColor;
      }
      @media (pointer: coarse) {
        form > .tool,
        .go {
          width: 40px;
          height: 40px;
        }
        textarea.growing {
          padding: 7px 0;
        }
      }
    `]}};customElements.define("cuecard-composer",ss);function fs(){return{async:!1,breaks:!1,extensions:null,gfm:!0,hooks:null,pedantic:!1,renderer:null,silent:!1,tokenizer:null,walkTokens:null}}var Pe=fs();function mo(t){Pe=t}var _t={exec:()=>null};function st(t){let e=[];return r=>{let n=Math.max(0,Math.min(3,r-1)),s=e[n];return s||(s=t(n),e[n]=s),s}}var xo=/(^|[^\[])\^/g;function v(t,e=""){let r=typeof t=="string"?t:t.source,n={replace:(s,i)=>{let o=typeof i=="string"?i:i.source;return o=o.replace(xo,"$1"),r=r.replace(s,o),n},getRegex:()=>new RegExp(r,e)};return n}var cs=((t="")=>{try{return!!new RegExp("(?<=1)(?<!1)"+t)}catch{return!1}})(),bo=/(?!-[ \t])(?:\|[ \t]*)?:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*(?:\|[ \t]*)?/,wo=v(/^ *([^\n ][^\n]*)\n {0,3}(delimiter)/).replace("delimiter",bo).getRegex(),is=/\[[\t\fxX\p{Z}]\]/u,vo={codeRemoveIndent:/^(?: {0,3}\t| {1,4})/gm,codeTrailingBlankLine:/\n[ \t]+$/,listInterruptsParagraph:/^ {0,3}(?:[*+-]|0{0,8}1[.)])[ \t]+[^ \t\n]/,indentCodeCompensation:/^( {1,3})(?:`{3}|~{3})/,beginningSpace:/^[ \t]{1,3}/,endingHash:/#$/,startingSpaceChar:/^ /,endingSpaceChar:/ $/,endingSpaceTabChar:/[ \t]$/,nonSpaceChar:/[^ ]/,newLineCharGlobal:/\n/g,tabCharGlobal:/\t/g,leadingSpaceTab:/^[ \t]+/,leadingSpaceTabGlobal:/^[ \t]+/gm,multipleSpaceGlobal:/\s+/g,multipleSpaceTabGlobal:/[ \t\r\n]+/g,blankLine:/^[ \t]*$/,doubleBlankLine:/\n[ \t]*\n[ \t]*$/,textIndentedContinuation:/^(?:\n(?: {4}| {0,3}\t)[ \t]*[^ \t\n][^\n]*)+/,blockquoteStart:/^ {0,3}>/,blockquoteSetextReplace:/\n {0,3}((?:=+|-+)[ \t]*)(?=\n|$)/g,blockquoteSetextReplace2:/^ {0,3}>[ \t]?/gm,blockquoteMarkerWhitespace:/^( {0,3}>)(\t[ \t]*)/gm,blockquoteFenceOpen:/^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/,blockquoteFenceClose:/^ {0,3}(`{3,}|~{3,})[ \t]*$/,blockquoteListItemStart:/^ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)/,nestedBlockMarker:/^ {0,3}(?:(?:[*+-]|\d{1,9}[.)])(?: |$)|> ?)/,onlyMarkers:/^[-*+>\d.) \t]*[-*+>.)][ \t]*$/,listSetextUnderline:/^ {0,3}(?:=+|-+)[ \t]*$/,setextContinuationIndent:/\n[ \t]+/g,listReplaceNesting:/^ {1,4}(?=( {4})*[^ ])/g,listIsTask:v(/^marker[ \t]+\S/,"u").replace("marker",is).getRegex(),listReplaceTask:v(/^marker[ \t]+/,"u").replace("marker",is).getRegex(),listTaskCheckbox:is,anyLine:/\n.*\n/,hrefBrackets:/^<([^\n]*)>$/,tableHeader:v(/^header(?:\n|$)/).replace("header",wo).getRegex(),tableDelimiter:/[:|]/,tableDelimiterRow:v(/^(?=[- \t]*[:|])[ \t]*delimiter$/).replace("delimiter",bo).getRegex(),tableContent:/[^ \t\r\n]/,tableRowBlankLine:/\n[ \t]*$/,tableAlignChars:/^\||\|[ \t]*$/g,tableAlignRight:/^[ \t]*-+:[ \t]*$/,tableAlignCenter:/^[ \t]*:-+:[ \t]*$/,tableAlignLeft:/^[ \t]*:-+[ \t]*$/,startATag:/^<a /i,endATag:/^<\/a>/i,startPreScriptTag:/^<(pre|code|kbd|script)(\s|>)/i,endPreScriptTag:/^<\/(pre|code|kbd|script)(\s|>)/i,startAngleBracket:/^</,endAngleBracket:/>$/,pedanticHrefTitle:/^([^'"]*[^\s])\s+(['"])(.*)\2/,unicodeAlphaNumeric:/[\p{L}\p{N}\p{M}\p{Cf}]/u,backtickRunOrEscape:/`+|\\([\p{P}\p{S}])/gu,numericCharacterReference:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));/,numericCharacterReferenceOrAmpersand:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,escapeTest:/[&<>"']/,escapeReplace:/[&<>"']/g,escapeTestNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/,escapeReplaceNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,caret:xo,percentDecode:/%25/g,unchangedUrl:/^[\w\-.!~*'();/?:@&=+$,#%]*$/,findPipe:/\|/g,splitPipe:/ \|/,slashPipe:/\\\|/g,carriageReturn:/\r\n|\r/g,spaceLine:/^ +$/gm,notSpaceStart:/^\S*/,endingNewline:/\n$/,listItemRegex:t=>new RegExp(`^( {0,3}${t})((?:[	 ][^\\n]*)?(?:\\n|$))`),nextBulletRegex:st(t=>new RegExp(`^ {0,${t}}(?:[*+-]|\\d{1,9}[.)])((?:[ 	][^\\n]*)?(?:\\n|$))`)),hrRegex:st(t=>new RegExp(`^ {0,${t}}((?:-[ 	]*){3,}|(?:_[ 	]*){3,}|(?:\\*[ 	]*){3,})(?:\\n+|$)`)),fencesBeginRegex:st(t=>new RegExp(`^ {0,${t}}(?:\`{3,}(?=[^\`\\n]*(?:\\n|$))|~~~)`)),headingBeginRegex:st(t=>new RegExp(`^ {0,${t}}#{1,6}(?:[ \\t\\n]|$)`)),pedanticHeadingBeginRegex:st(t=>new RegExp(`^ {0,${t}}#`)),htmlBeginRegex:st(t=>new RegExp(`^ {0,${t}}(?:</?(?:${gs})(?:[ \\t]+|\\n|$|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)`,"i")),blockquoteBeginRegex:st(t=>new RegExp(`^ {0,${t}}>`)),nestedContainerMarkers:/^(?: {0,3}(?:(?:[*+-]|\d{1,9}[.)])[ \t]+|>[ \t]?))+/,nestedListMarkerSpace:/^([*+-]|\d{1,9}[.)])[ \t]+/,listTextInterrupt:/^(?:[><]|#{1,6}(?:[ \t]|$)|```|~~~|(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)|(?:=+|-+)[ \t]*$|(?:[-*_][ \t]*){3,}$)|\|/,orderedListText:/^ {0,3}\d{1,9}[.)][ \t]+[^ \t\n]/},yl=/^(?:[ \t]*(?:\n|$))+/,kl=/^((?: {4}| {0,3}\t)[^\n]+(?:\n(?:[ \t]*(?:\n|$))*)?)+/,$l=/^ {0,3}(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})([^\n]*)(?:\n|$)(?:|([\s\S]*?)(?:\n|$))(?: {0,3}(?:(?=`)\1`*|(?=~)\1~*)[ \t]*(?=\n|$)|$)/,un=/^ {0,3}((?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/,Sl=/^ {0,3}(#{1,6})(?=[ \t\n]|$)([^\n]*)(?:\n+|$)/,He=/ {0,3}#{1,6}(?:[ \t\n]|$)/,yo=/ {0,3}(?:[*+-]|\d{1,9}[.)])/,gs="address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|menuitem|meta|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul",ms=v(" {0,3}(?:</?(?:tag)(?:[ \\t]+|\\n|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)").replace("tag",gs).getRegex(),ko=/^(?!bull |blockCode|fences|blockquote|heading|html)((?:lineChar|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Et=(t,e,r=vo.listInterruptsParagraph)=>v(t).replace(/listInterrupt/g,r).replace(/bull/g,yo).replace(/blockCode/g,/(?: {4}| {0,3}\t)/).replace(/fences/g,/ {0,3}(?:`{3,}(?=[^`\n]*(?:\n|$))|~{3,})/).replace(/blockquote/g,/ {0,3}>/).replace(/heading/g,e).replace(/hr/g,/ {0,3}(?:(?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/).replace(/html/g,ms).getRegex(),Al=Et(v(ko).replace("lineChar",/[^\n]/).getRegex(),He),Tl=/^(?!listInterrupt|fences|blockquote|heading|html)((?:[^\n]|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,_l=/^(?:bull |blockCode)/,El=/^(?:[ \t]*(?:\n|$)|listInterrupt|fences|blockquote|heading|hr|html)/,Cl=/\n(?:[ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html)/,_={...vo,lheadingStartBlocker:Et(_l,He),lheadingLineInterrupt:Et(El,He),lheadingContInterrupt:Et(Cl,He)},$o=/^([^\n]+(?:\n(?!hr|heading|lheading|blockquote|fences|list|html|table|[ \t]+\n)[^\n]+)*)/,Rl=/^[^\n]+/,xs=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\\n]|\n(?![ \t]*\n))+/,Pl=v(/^ {0,3}\[(label)\]:[ \t]*(?:\n[ \t]*)?([^<\x00-\x20\x7f][^\x00-\x20\x7f]*|<(?:\\.|[^\n<>\\])*>)(?:(?:[ \t]+(?:\n[ \t]*)?|[ \t]*\n[ \t]*)(title))?[ \t]*(?:\n+|$)/).replace("label",xs).replace("title",/(?:"(?:\\[^\n]|\\(?=\n)|[^"\\\n]|\n(?![ \t]*\n))*"|'(?:\\[^\n]|\\(?=\n)|[^'\\\n]|\n(?![ \t]*\n))*'|\((?:\\[^\n]|\\(?=\n)|[^()\\\n]|\n(?![ \t]*\n))*\))/).getRegex(),Ol=v(/^(bull)([ \t][^\n]*?)?(?:\n|$)/).replace(/bull/g,yo).getRegex(),bs=/<!--(?:-?>|[\s\S]*?(?:-->|$))/,So=/[ \t]+[a-zA-Z:_][\w.:-]*(?:[ \t]*=[ \t]*"[^"\n]*"|[ \t]*=[ \t]*'[^'\n]*'|[ \t]*=[ \t]*[^\s"'=<>`]+)?/,Il=v("^ {0,3}(?:<(script|pre|style|textarea)(?:[\\s>]|$)[\\s\\S]*?(?:</(?:script|pre|style|textarea)>[^\\n]*\\n*|$)|comment[^\\n]*(\\n+|$)|<(?=\\?)[\\s\\S]*?(?:\\?>[^\\n]*\\n*|$)|<![A-Z][\\s\\S]*?(?:>[^\\n]*\\n*|$)|<!\\[CDATA\\[[\\s\\S]*?(?:\\]\\]>[^\\n]*\\n*|$)|</?(tag)(?:[ \\t]+|\\n|/?>|$)[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|<(?!(?:script|pre|style|textarea)(?![a-z0-9-]))([a-z][a-z0-9-]*)(?:attribute)*?[ \\t]*/?>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|</[a-z][a-z0-9-]*[ \\t]*>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$))","i").replace("comment",bs).replace("tag",gs).replace("attribute",So).getRegex(),pn=(t,e=He,r=!1)=>v($o).replace("hr",un).replace("heading",e).replace("|lheading","").replace(r?"table":"|table",r?_.tableHeader:"").replace("blockquote"," {0,3}>").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",t).replace("html",ms).getRegex(),Ao=pn(_.listInterruptsParagraph),To=pn(_.listInterruptsParagraph,He,!0);function Ml(t){return t===To?Ao:t}var ws=/ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|\n|$)/,Ll=pn(ws),Fi=/ {0,3}> ?(?:(?!blank)(paragraph)|[^\n]*)(?:\n|$)/,_o=t=>v(/^(first)(?:next)*/).replace("first",v(Fi).replace("blank",/[ \t]*(?:\n|$)| {4}/).getRegex()).replace("next",v(Fi).replace("blank",/[ \t]*(?:\n|$)/).getRegex()).replace(/paragraph/g,t).getRegex(),Nl=_o(Ll),vs={blockquote:Nl,code:kl,def:Pl,fences:$l,heading:Sl,hr:un,html:Il,lheading:Al,lheadingAfterDef:Et(Tl,He),list:Ol,newline:yl,paragraph:Ao,table:_t,text:Rl},jl=v(/ {0,3}<(?:(?!(?:script|pre|style|textarea)(?![a-z0-9-]))[a-z][a-z0-9-]*(?:attribute)*?[ \t]*\/?|\/[a-z][a-z0-9-]*[ \t]*)>[ \t]*(?:\n|$)/,"i").replace("attribute",So).getRegex(),Dl=v(/^header(?:\n((?:(?![ \t]*\n|hr|heading|blockquote|code|fences|list|html|tagLine)[^\n]*(?:\n|$))*)\n*|$)/,"i").replace("header",wo).replace("hr",un).replace("heading",He).replace("blockquote"," {0,3}>").replace("code","(?: {4}| {0,3}	)[^\\n]").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",ws).replace("html",ms).replace("tagLine",jl).getRegex(),Ul={...vs,table:Dl,paragraph:To},Eo=/ {0,3}#{1,6}(?:\s|$)/,ql=Et(v(ko).replace("lineChar",/./).getRegex(),Eo,/bull /),zl={...vs,blockquote:_o(pn(ws,Eo)),html:v(`^ *(?:comment(?: *\\n|\\s*$)|<(tag)[\\s\\S]+?</\\1>(?: *\\n{2,}|\\s*$)|<tag(?:"[^"]*"|'[^']*'|\\s[^'"/>\\s]*)*?/?>(?: *\\n{2,}|\\s*$))`).replace("comment",bs).replace(/tag/g,"(?!(?:a|em|strong|small|s|cite|q|dfn|abbr|data|time|code|var|samp|kbd|sub|sup|i|b|u|mark|ruby|rt|rp|bdi|bdo|span|br|wbr|ins|del|img)\\b)\\w+(?!:|[^\\w\\s@]*@)\\b").getRegex(),def:/^ *\[([^\]]+)\]: *<?([^\s>]+)>?(?: +(["(][^\n]+[")]))? *(?:\n+|$)/,heading:/^(#{1,6})(.*)(?:\n+|$)/,fences:_t,lheading:/^(.+?)\n {0,3}(=+|-+) *(?:\n+|$)/,paragraph:v($o).replace("hr",un).replace("heading",` *#{1,6} *[^
]`).replace("|table","").replace("blockquote"," {0,3}>").replace("|fences","").replace("|list","").replace("|html","").replace("lheading",ql).getRegex()},Hl=/^\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/,Bl=/^(`+)([^`]|[^`][\s\S]*?[^`])\1(?!`)/,Co=/^( {2,}|\\)\n(?![ \t\n]*$)[ \t]*/,Fl=/^(`+|[^`])(?:(?= {2,}\n)|[\s\S]*?(?:(?=[\\<!\[`*_]|\b_|$)|[^ ](?= {2,}\n)))/,Oe=/[\p{P}\p{S}]/u,Ct=/[\s\p{P}\p{S}]/u,Rt=/[^\s\p{P}\p{S}]/u,Wl=v(/^((?![*_])punctSpace)/,"u").replace(/punctSpace/g,Ct).getRegex(),Vl=/[\p{Pi}\p{Ps}"']/u,Ro=/(?!~)[\p{P}\p{S}]/u,Jl=/(?!~)[\s\p{P}\p{S}]/u,Kl=/(?:[^\s\p{P}\p{S}]|~)/u,Zl=v(/link|precode-code|html/,"g").replace("link",/\[(?:[^\[\]`]|(?<a>`+)[^`]+\k<a>(?!`))*?\]\((?:\\[\s\S]|[^\\\(\)]|\((?:\\[\s\S]|[^\\\(\)])*\))*\)/).replace("precode-",cs?"(?<!`)()":"(^^|[^`])").replace("code",/(?<b>`+)[^`]+\k<b>(?!`)/).replace("html",/<(?! )(?:[^<>]*?>|(?=[^<>]*<))/).getRegex(),Po=/^(?:\*+(?:((?!\*)punct)|([^\s*]))?)|^_+(?:((?!_)punct)|([^\s_]))?/,Gl=v(Po,"u").replace(/punct/g,Oe).getRegex(),Ql=v(Po,"u").replace(/punct/g,Ro).getRegex(),Xl=/^(?:\*+(?:((?!\*)(?!openQuote)punct)|([^\s*]))?)|^_+(?:((?!_)(?!openQuote)punct)|([^\s_]))?/,Yl=v(Xl,"u").replace(/openQuote/g,Vl).replace(/punct/g,Oe).getRegex(),Oo="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)punctSpace(\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|notPunctSpace(\\*+)(?=notPunctSpace)",ec=v(Oo,"gu").replace(/notPunctSpace/g,Rt).replace(/punctSpace/g,Ct).replace(/punct/g,Oe).getRegex(),tc=v(Oo,"gu").replace(/\(\?=\[\\s\]\|\$\)/g,"(?=~*(?:[\\s]|$))").replace(/\(\?=punctSpace\|\$\)/g,"(?=~*(?:punctSpace|$))").replace(/\(\?=notPunctSpace\)/g,`(?=~*${Rt.source})`).replace(/\(\?=punct\)/g,"(?=~*punct)").replace(/notPunctSpace/g,Kl).replace(/punctSpace/g,Jl).replace(/punct/g,Ro).getRegex(),rc="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)[\\s](\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|(?:(?!\\*)punct|notPunctSpace)(\\*+)(?!\\*)(?=notPunctSpace)",nc=v(rc,"gu").replace(/notPunctSpace/g,Rt).replace(/punctSpace/g,Ct).replace(/punct/g,Oe).getRegex(),sc=v("^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)punctSpace(_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)","gu").replace(/notPunctSpace/g,Rt).replace(/punctSpace/g,Ct).replace(/punct/g,Oe).getRegex(),ic="^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)[\\s](_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)|(?:(?!_)punct|notPunctSpace)(_+)(?!_)(?=notPunctSpace)",oc=v(ic,"gu").replace(/notPunctSpace/g,Rt).replace(/punctSpace/g,Ct).replace(/punct/g,Oe).getRegex(),ac=v(/^~~?(?:((?!~)punct)|[^\s~])/,"u").replace(/punct/g,Oe).getRegex(),lc="^[^~]+(?=[^~])|(?!~)punct(~~?)(?=[\\s]|$)|notPunctSpace(~~?)(?!~)(?=punctSpace|$)|(?!~)punctSpace(~~?)(?=notPunctSpace)|[\\s](~~?)(?!~)(?=punct)|(?!~)punct(~~?)(?!~)(?=punct)|notPunctSpace(~~?)(?=notPunctSpace)",cc=v(lc,"gu").replace(/notPunctSpace/g,Rt).replace(/punctSpace/g,Ct).replace(/punct/g,Oe).getRegex(),dc=/\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/g,uc=v(/(`+)(?:[^`]|[^`][\s\S]*?[^`])\1(?!`)|`+|\\(punct)/,"gu").replace(/punct/g,Oe).getRegex(),pc=v(/^<(scheme:[^ \x00-\x1f<>]*|email)>/).replace("scheme",/[a-zA-Z][a-zA-Z0-9+.-]{1,31}/).replace("email",/[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+(@)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)+(?![-_])/).getRegex(),hc=v(bs).replace("(?:-->|$)","-->").getRegex(),fc=v("^comment|^</[a-zA-Z][a-zA-Z0-9-]*\\s*>|^<[a-zA-Z][a-zA-Z0-9-]*(?:attribute)*?\\s*/?>|^<\\?[\\s\\S]*?\\?>|^<![a-zA-Z][\\s\\S]*?>|^<!\\[CDATA\\[[\\s\\S]*?\\]\\]>").replace("comment",hc).replace("attribute",/\s+[a-zA-Z:_][\w.:-]*(?:\s*=\s*"[^"]*"|\s*=\s*'[^']*'|\s*=\s*[^\s"'=<>`]+)?/).getRegex(),Io=/\[(?:\\[\s\S]|[^\[\]\\])*\]/,sn=v(/(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\])|[^\[\]\\`])*?/).replace("brackets",Io).getRegex(),hn=/\\[^ \t\n\x00-\x1f]|\\(?=[ \t\n])|[^ \t\n\x00-\x1f\\()]/,gc=v(/\((?:char)*\)/).replace("char",hn).getRegex(),mc=v(/\((?:char|p1)*\)/).replace("char",hn).replace("p1",gc).getRegex(),xc=v(/\((?:char|p2)*\)/).replace("char",hn).replace("p2",mc).getRegex(),bc=v(/(?!<)(?:char|p3)+/).replace("char",hn).replace("p3",xc).getRegex(),wc=v(/^!?\[(label)\]\([ \t\n]*(href)(?:(?:[ \t]+(?:\n[ \t]*)?|\n[ \t]*)(title))?[ \t\n]*\)/).replace("label",sn).replace("href",v(/<(?:\\.|[^\n<>\\])*>|bareHref|(?=\))/).replace("bareHref",bc).getRegex()).replace("title",/"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\((?:\\[\s\S]|[^()\\])*\)/).getRegex(),vc=v(/^!?\[(label)\]\[(ref)\]/).replace("label",sn).replace("ref",xs).getRegex(),yc=v(/^!?\[(ref)\](?:\[\])?/).replace("ref",xs).getRegex(),Wi=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\]){1,999}/,kc=v(/(?:[^\[\]\\`]*(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\]))){0,999}?[^\[\]\\`]*?/).replace("brackets",Io).getRegex(),$c=v("reflink|nolink(?!\\()","g").replace("reflink",v(/^!?\[(label)\]\[(ref)\]/).replace("label",kc).replace("ref",Wi).getRegex()).replace("nolink",v(/^!?\[(ref)\](?:\[\])?/).replace("ref",Wi).getRegex()).getRegex(),ys=/[hH][tT][tT][pP][sS]?|[fF][tT][pP]/,Sc=/(?:[\w-]|\\[-_])/,Ac=/\\?\.(?=[a-zA-Z0-9])/,ks=v(/(?:char+dot)+char*[a-zA-Z0-9](?!char|dot)/).replace(/char/g,Sc).replace(/dot/g,Ac).getRegex(),Tc=v(/(?:[A-Za-z0-9._+-]|\\[._+-])+(@)domain/).replace("domain",ks).getRegex(),_c=v(/(?:mailto:email|xmpp:email(?:\/[A-Za-z0-9@.]+)?)/).replace(/email/g,/(?:[A-Za-z0-9._+-]|\\[._+-])+@domain/).replace(/domain/g,ks).getRegex(),$s={anyPunctuation:dc,anyPunctuationOutsideCode:uc,autolink:pc,blockSkip:Zl,br:Co,code:Bl,del:_t,delLDelim:_t,delRDelim:_t,emStrongLDelim:Gl,emStrongRDelimAst:ec,emStrongRDelimUnd:sc,escape:Hl,link:wc,nolink:yc,punctuation:Wl,reflink:vc,reflinkSearch:$c,tag:fc,text:Fl,url:_t},Ec={...$s,emStrongLDelim:Yl,emStrongRDelimAst:nc,emStrongRDelimUnd:oc,link:v(/^!?\[(label)\]\((.*?)\)/).replace("label",sn).getRegex(),reflink:v(/^!?\[(label)\]\s*\[([^\]]*)\]/).replace("label",sn).getRegex()},Cc=/(?:[\w-]+\.){0,10}?[a-zA-Z0-9-]*_(?:[\w-]*\.[\w-]+|[\w-]+|(?=[^\s<]))(?!\.?[\w-])/;function Mo(t){return v(/^(?:emailHead[^a-zA-Z0-9](?=emailProtocol)|(`+|~+|[^`~])(?:(?=[`~])|(?= {2,}\n)|emailAhead[\s\S]*?(?:(?=[\\<!\[`*~_]|\b_|protocolStart(?:protocol):\/\/|wwwStart|$)|[^ ](?= {2,}\n)|[^a-zA-Z0-9](?=emailProtocol)emailTail)))/).replace("emailHead",t?/[A-Za-z0-9.+-]+(?=@)|/:"").replace("emailAhead",t?/(?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)|/:"").replace("emailTail",t?/|[^a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-](?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)/:"").replace("protocolStart",cs?"(?<![a-zA-Z])":"").replace("protocol",ys).replace(/emailProtocol/g,/(?:mailto|xmpp):/).replace("wwwStart",cs?"(?<![^\\s*_~(])www\\.":"www\\.").getRegex()}function Lo(t){return v(t).replace(/\{2,\}/g,"*").getRegex()}var sr={...$s,emStrongRDelimAst:tc,emStrongLDelim:Ql,delLDelim:ac,delRDelim:cc,url:v(/^emailProtocol|^((?:protocol):\/\/|www\.)(?!invalidDomain)(?:[a-zA-Z0-9\-]+\.?)+[^\s<]*|^email/).replace("invalidDomain",Cc).replace("emailProtocol",_c).replace("protocol",ys).replace("email",Tc).getRegex(),del:/^(~~?)(?=[^\s~])((?:\\[\s\S]|[^\\])*?(?:\\[\s\S]|[^\s~\\]))\1(?=[^~]|$)/,text:Mo(!0)},No={...sr,br:v(Co).replace("{2,}","*").getRegex(),text:Lo(sr.text)},ds={bare:v(/(^|[^A-Za-z0-9._+\\-]|\\(?![._+-]))(?:[A-Za-z0-9._+-]|\\[._+-])+(?=@domain)/,"g").replace("domain",ks).getRegex(),urlStart:v(/^(?:(?:protocol):\/\/|www\.[a-zA-Z0-9-]|(?:mailto|xmpp):)/).replace("protocol",ys).getRegex(),text:Mo(!1)},Rc={...ds,text:Lo(ds.text)};function Pc(t){if(t.url===sr.url){if(t.text===sr.text)return ds;if(t.text===No.text)return Rc}}var ot={normal:vs,gfm:Ul,pedantic:zl},le={normal:$s,gfm:sr,breaks:No,pedantic:Ec},Oc={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},Vi=t=>Oc[t];function ne(t,e){if(e){if(_.escapeTest.test(t))return t.replace(_.escapeReplace,Vi)}else if(_.escapeTestNoEncode.test(t))return t.replace(_.escapeReplaceNoEncode,Vi);return t}function Ic(t){return _.numericCharacterReference.test(t)?t.replace(_.numericCharacterReferenceOrAmpersand,(e,r,n)=>{if(r===void 0&&n===void 0)return"&amp;";let s=r===void 0?Number.parseInt(n,16):Number.parseInt(r,10);return s===0||s>1114111||s>=55296&&s<=57343?"\uFFFD":s===38?"&amp;":String.fromCodePoint(s)}):t}function Ji(t){if(_.unchangedUrl.test(t))return t;try{t=encodeURI(t).replace(_.percentDecode,"%")}catch{return null}return t}function Mc(t){let e=[],r=0;for(let n=t.indexOf("|");n!==-1;n=t.indexOf("|",n+1)){let s=n;for(;s>r&&t[s-1]==="\\";)s--;(n-s)%2||(e.push(t.slice(r,n)),r=n+1)}return e.push(t.slice(r)),e}function us(t,e){let r=t.includes("\\|"),n=r?Mc(t):t.split("|");if(_.tableContent.test(n[0])||n.shift(),n.length>0&&!_.tableContent.test(n[n.length-1])&&n.pop(),e)for(n.length>e&&(n.length=e);n.length<e;)n.push("");for(let s=0;s<n.length;s++){let i=n[s],o=i.search(_.tableContent);if(o===-1){n[s]="";continue}let a=i.length;for(;!_.tableContent.test(i[a-1]);)a--;let l=i.slice(o,a);n[s]=r?l.replace(_.slashPipe,"|"):l}return n}function we(t,e){let r=t.length;for(;r>0&&t[r-1]===e;)r--;return t.slice(0,r)}function Tt(t){let e=t.length;for(;e>0;){let r=t.charCodeAt(e-1);if(r!==32&&r!==9&&r!==10)break;e--}return t.slice(0,e)}function Ki(t){let e=t.length;for(;e>0;){let n=t.charCodeAt(e-1);if(n!==32&&n!==9&&n!==10)break;e--}let r=t.indexOf(`
`,e);return r===-1?t:e===0?"":t.indexOf(`
`,r+1)===-1?t:t.slice(0,r)}function on(t,e=!1){let r=e?_.multipleSpaceGlobal:_.multipleSpaceTabGlobal,n=t.trim().replace(r," ").toLowerCase();return n.includes("\u0131")?n.split("\u0131").map(s=>s.toUpperCase().toLowerCase()).join("\u0131"):n.toUpperCase().toLowerCase()}function Zi(t,e){if(t.indexOf(e[0])===-1&&t.indexOf(e[1])===-1)return-1;let r=0;for(let n=0;n<t.length;n++)if(t[n]==="\\")n++;else if(t[n]===e[0])r++;else if(t[n]===e[1]&&(r--,r<0))return n;return r>0?-2:-1}var Lc=`?!.,:*_'"~`;function Nc(t){return t>=48&&t<=57||t>=65&&t<=90||t>=97&&t<=122}function Gi(t,e,r,n){let s=0;for(let i=0;i<e;i++)t[i]===r?s--:t[i]===n&&s++;return s}function jc(t){let e=t.length,r,n;for(;e>0;){let s=t[e-1];if(s===")"){if(r??=Gi(t,e,"(",")"),r<=0)break;r--,e--}else if(s==="]"){if(n??=Gi(t,e,"[","]"),n<=0)break;n--,e--}else if(s===";"){let i=e-2;for(;i>=0&&Nc(t.charCodeAt(i));)i--;e=i>=0&&i<e-2&&t[i]==="&"?i:e-1}else if(Lc.includes(s))e--;else break}return e}var Re=new WeakMap,Ss=0;function As(t){let e={"*":-1,_:-1},r=-1,n=t.length;for(let s=0;s<n;s++){let i=t[s];if(i!=="*"&&i!=="_"&&i!=="~")continue;let o=s===0?`
`:t[s-1],a=s+1;for(;a<n&&t[a]===i;)a++;o!==" "&&o!=="	"&&o!==`
`&&o!=="\r"&&o!=="\f"&&(i==="~"?r=s:e[i]=s),s=a-1}return{maskedSrc:t,lastPossibleEmStrongCloserIndex:e,lastPossibleDelCloserIndex:r}}function Qi(t){let e={"*":[],_:[]},r={"*":[],_:[]},n=t.length;for(let i=0;i<n;i++){let o=t[i];if(o!=="*"&&o!=="_")continue;let a=i===0?`
`:t[i-1],l=i+1;for(;l<n&&t[l]===o;)l++;a!==" "&&a!=="	"&&a!==`
`&&a!=="\r"&&a!=="\f"&&(e[o].push(i),r[o].push(l-i)),i=l-1}let s={"*":[],_:[]};for(let i of["*","_"]){let o=r[i],a=new Array(o.length),l=0;for(let c=o.length-1;c>=0;c--)l+=o[c],a[c]=l;s[i]=a}return{closerRunStarts:e,closerCharSuffix:s}}function Dc(t,e,r,n){let s=e===void 0?{}:As(e);r&&(s.tag=r),n&&(s.code=n,Ss++);let i=Re.get(t);i?i.push(s):Re.set(t,[s])}function Uc(t){let e=Re.get(t);e&&(e.pop()?.code&&Ss--,e.length===0&&Re.delete(t))}function jo(t,e,r){let n=Re.get(t)?.at(-1);return n?.maskedSrc===e?n.lastPossibleEmStrongCloserIndex[r]:As(e).lastPossibleEmStrongCloserIndex[r]}function qc(t,e,r,n){let s=Re.get(t)?.at(-1),i;s&&s.maskedSrc===e?(s.closerRunIndex||(s.closerRunIndex=Qi(e)),i=s.closerRunIndex):i=Qi(e);let o=i.closerRunStarts[r],a=0,l=o.length;for(;a<l;){let c=a+l>>>1;o[c]<n?a=c+1:l=c}return a<o.length?i.closerCharSuffix[r][a]:0}function Do(t,e){let r=Re.get(t)?.at(-1);return r?.maskedSrc===e?r.lastPossibleDelCloserIndex:As(e).lastPossibleDelCloserIndex}function Uo(t,e){let r=Re.get(t)?.at(-1)?.tag;return r&&r.currentSrc===e?r:void 0}function Ts(t,e){let r=t.lastGt??=t.src.lastIndexOf(">");if(r<=e)return!1;let n=t.src,s=n.charCodeAt(e+1);return s===63?(t.lastPiEnd??=n.lastIndexOf("?>"))>=e+2:s===33?n.charCodeAt(e+2)===45&&n.charCodeAt(e+3)===45?(t.lastCommentEnd??=n.lastIndexOf("-->"))>=e+2:n.startsWith("<![CDATA[",e)?(t.lastCdataEnd??=n.lastIndexOf("]]>"))>=e+9:r>=e+3:!0}function zc(t,e){if(Ss===0)return;let r=Re.get(t)?.at(-1)?.code;return r&&r.currentSrc===e?r:void 0}function _s(t,e){let r=e;for(;t.charCodeAt(r)===96;)r++;return r-e}function qo(t,e,r){for(;(e=t.indexOf("`",e))!==-1;){let n=_s(t,e);if(n===r)return e;e+=n}return-1}function an(t,e=0){let r=e,n="";for(let s of t)if(s==="	"){let i=4-r%4;n+=" ".repeat(i),r+=i}else n+=s,r++;return n}function zo(t,e,r){let n=r.blockquoteFenceClose.exec(t)?.[1];return n&&n[0]===e[0]&&n.length>=e.length}function Hc(t,e){let r=0,n=0;for(;t[n]===" "||t[n]==="	";){let s=t[n]==="	"?4-r%4:1;if(r+s>e)return r<e?" ".repeat(r+s-e)+t.slice(n+1):t.slice(n);r+=s,n++}return t.slice(n)}function Bc(t){let e="",r=0;for(let n=0;n<t.length;n++){let s=t[n],i="",o=0,a=0,l=0,c=0,u=0;for(;u<s.length&&l<c+4;u++)if(s[u]===" "||s[u]==="	")l+=s[u]===" "?1:4-l%4;else if(s[u]===">"&&(!e||o<r))i+=" ".repeat(l-i.length)+">",l++,o++,a=u+1,c=l+ +(s[a]===" "||s[a]==="	");else break;o!==r&&(e="");let d=o?i+" ".repeat(l-i.length)+s.slice(u):s,g=d.slice(c);if(e){if(!zo(g,e,_)){s[a]==="	"&&i.length%4!==3&&(i+=" ".repeat(4-i.length%4),a++),t[n]=i+s.slice(a);continue}e=""}else{if(_.blockquoteListItemStart.test(g))break;e=_.blockquoteFenceOpen.exec(g)?.[1]??"",r=o}t[n]=d}}var Es=le.normal.tag,Ho=le.normal.autolink,Bo=le.normal.code,Xi=le.normal.anyPunctuationOutsideCode;function Fo(t,e,r,n){if(r===Bo){let i=_s(t,e);if(!n.has(i)){let o=qo(t,e+i,i);if(o!==-1)return o+i-1;n.add(i)}return e+i-1}let s=r.exec(t.slice(e));return s?e+s[0].length-1:e}function Fc(t,e){if(!t.includes("\\")||!t.includes("\\[")&&!t.includes("\\]"))return t;let r="",n=0,s;for(let i=0;i<t.length;i++){if(t[i]==="\\"&&t[i+1]!==void 0){(t[i+1]==="["||t[i+1]==="]")&&(r+=t.slice(n,i)+t[i+1],n=i+2),i++;continue}t[i]==="`"&&(i=Fo(t,i,e.inline.code,s??=new Set))}return n===0?t:r+t.slice(n)}function Yi(t,e,r,n,s){let i=e.href,o=e.title||null,a=Fc(t[1],s),l=t[0].charAt(0)==="!",c=n.state.inLink,u=n.state.linkEmitted,d=n.state.inRawBlock;n.state.inLink=!0,n.state.linkEmitted=!1;let g,f=!1,x=!1;try{g=n.inlineTokens(t[1]),f=n.state.linkEmitted,x=!0}finally{n.state.linkEmitted=u,n.state.inLink=c,(l||!x)&&(n.state.inRawBlock=d)}if(!l){if(f){n.state.inRawBlock=d;return}n.state.linkEmitted=!0}return{type:l?"image":"link",raw:r,href:i,title:o,text:a,tokens:g}}function Wc(t,e,r,n){let s=r.other.indentCodeCompensation.exec(t);if(s===null)return e;let i=s[1].length;return e.split(`
`).map(o=>{let a=r.other.beginningSpace.exec(o);if(a===null)return o;let[l]=a,c=l.indexOf("	");if(c!==-1&&c<i){if(n)return" ".repeat(4-i)+o.slice(c+1);if(t[i]==="~")return o}return o.slice(Math.min(l.length,i))}).join(`
`)}function Gr(t,e,r){return t.includes("	")?t.replace(r.leadingSpaceTab,n=>an(n,e)):t}function Qr(t){let e=t.indexOf(`
`);return e<0?t:t.slice(0,e)}function Xr(t,e,r){let n=e.listTextInterrupt.exec(t);return!n||r&&n[0]==="|"}function eo(t,e,{other:r}){if(t==="?")return t;if(t)return zo(e,t,r)?"":t;let n=0;for(;n<3&&e[n]===" ";)n++;return e[n]==="<"||e[n]===">"||r.blockquoteListItemStart.test(e)?"?":e[n]!=="`"&&e[n]!=="~"?"":r.blockquoteFenceOpen.exec(e)?.[1]??""}function Vc(t,e,r,n,s){let i=r.split(`
`),o=0,a=0;for(let l of t){if(!e.startsWith(l.raw,o))return;let c=a,u=l.raw.split(`
`);if(o+=l.raw.length,a+=u.length-1,l.type!=="code"||l.codeBlockStyle==="indented")continue;let d=u.at(-1)?u:u.slice(0,-1),g=s.blockquoteFenceOpen.exec(d[0])?.[1],f=s.blockquoteFenceClose.exec(d.at(-1))?.[1];if(!g)continue;let x=s.indentCodeCompensation.exec(l.raw)?.[1].length??0,y=i.slice(c+1,c+d.length-(f?.[0]===g[0]&&f.length>=g.length?1:0));if(!y.some(w=>w.includes("	")))continue;let p=y.map(w=>Hc(w,n+x)).join(`
`);l.text=!p||p.endsWith(`
`)?p+`
`:p}}function to(t,e,r){let n=t,s=0,i=t.startsWith(" >")?1:0,o=!0,a;for(;!e.test(n)&&(a=r.other.nestedBlockMarker.exec(n));){let c=t.length-n.length+a[0].search(r.other.nonSpaceChar);o&&(s+=c-i,i=c),o=t[c]!==">",n=n.slice(a[0].length),o||(i=t.length-n.length)}let l=t.search(r.other.nonSpaceChar);return l>1&&t[l]===">"?[n,-1]:[n,o?s+t.length-n.length+n.search(r.other.nonSpaceChar)-i:s]}function ro(t,e){return e.orderedListText.test(t)&&!e.listInterruptsParagraph.test(t)}function Jc(t,e,r){let n="",s;for(;s=r.other.nestedListMarkerSpace.exec(t);){let i=an(s[0],e);if(n+=i,e+=i.length,t=t.slice(s[0].length),i.length-s[1].length>4)break}return n+t}function no(t,e,r,n,s){if(!e.includes("<"))return!1;let i=n.inline.tag===Es,o=n.inline.autolink===Ho,a=i||o?Uo(s,t)??{src:t,currentSrc:t}:void 0,l=a?a.src.length-t.length:0,c=a?a.lastGt??=a.src.lastIndexOf(">"):0;if(i&&o&&c<=l+r)return!1;let u;for(let d=0;d<e.length;d++){if(e[d]==="\\"){d++;continue}if(e[d]==="`"){d=Fo(e,d,n.inline.code,u??=new Set);continue}if(e[d]!=="<")continue;let g=l+r+d;if(i&&o&&c<=g)return!1;let f=t.slice(r+d),x=(!i||Ts(a,g)?n.inline.tag.exec(f):null)||(!o||c>g?n.inline.autolink.exec(f):null);if(x){if(x[0].length>e.length-d)return!0;d+=x[0].length-1}}return!1}function ln(t){if(!t)return!1;let e=t.length-1;for(;e>=0&&t[e].type==="space";){if(t[e].raw.includes(`
`))return!1;e--}let r=t[e];return!r||r.raw.endsWith(`
`)?!1:r.type==="paragraph"||r.type==="text"||r.type==="def"?!0:r.type==="list"?ln(r.items.at(-1)?.tokens):r.type==="blockquote"?ln(r.tokens):!1}var so=new WeakMap;function io(t,e){if(t.ahead&&(t.ahead.left-=e)<0)throw new Error}function Kc(t,e,r,n){let{state:s,inlineQueue:i,tokens:o}=t,{links:a}=o;r.left-=e.length,r.depth++,t.state={...s,top:!1,lineColumn:n,ahead:r},t.inlineQueue=[],o.links=Object.create(null);try{return ln(t.blockTokens(e,[]))}catch{return!0}finally{t.state=s,t.inlineQueue=i,o.links=a,r.depth--}}function oo(t,e){return t.includes("	")&&t.split(`
`).some(r=>e.tableDelimiterRow.test(r.trimStart().replace(e.nestedContainerMarkers,"")))}function Yr(t,e){return e?.lineColumn?.(t.length-t.indexOf(`
`)-1)===-1}function en(t,e){if(!t||!e.other.tableDelimiter.test(t[2]))return;let r=us(t[1]),n=us(t[2]);if(r.length===n.length)return[r,n]}var Zc=new Set(["code","heading","hr","html","table"]),Y=class Wo{options;rules;lexer;constructor(e){this.options=e||Pe}space(e){let r=this.rules.block.newline.exec(e);if(r&&r[0].length>0)return{type:"space",raw:r[0]}}code(e){let r=this.lexer?.state.lastToken?.type;if(!this.options.pedantic&&(r==="def"||this.options.gfm&&(r==="paragraph"||r==="text")))return;let n=this.rules.block.code.exec(e);if(n){let s=this.options.pedantic?n[0]:Ki(n[0]).replace(this.rules.other.codeTrailingBlankLine,""),i=s.replace(this.rules.other.codeRemoveIndent,"");return{type:"code",raw:s,codeBlockStyle:"indented",text:i}}}fences(e){let r=this.rules.block.fences.exec(e);if(r){let n=r[0],s=Wc(n,r[3]||"",this.rules,this.lexer.state.top&&!this.lexer.state.inBlockquote);r[3]!==void 0&&(s===""||s.endsWith(`
`))&&(s+=`
`);let i=r[2];if(i){let o=0,a=i.length;for(;o<a&&(i[o]===" "||i[o]==="	");)o++;for(;a>o&&(i[a-1]===" "||i[a-1]==="	");)a--;i=i.slice(o,a).replace(this.rules.inline.anyPunctuation,"$1")}return{type:"code",raw:n,lang:i,text:s}}}heading(e){let r=this.rules.block.heading.exec(e);if(r){let n;if(this.options.pedantic)n=r[2].trim(),this.rules.other.endingHash.test(n)&&(n=we(n,"#").trim());else{if(n=Tt(r[2]),this.rules.other.endingHash.test(n)){let s=we(n,"#");(!s||this.rules.other.endingSpaceTabChar.test(s))&&(n=Tt(s))}n=n.replace(this.rules.other.leadingSpaceTab,"")}return{type:"heading",raw:we(r[0],`
`),depth:r[1].length,text:n,tokens:this.lexer.inline(n)}}}hr(e){let r=this.rules.block.hr.exec(e);if(r)return{type:"hr",raw:we(r[0],`
`)}}blockquote(e){let r=this.rules.block.blockquote.exec(e);if(r){let n=we(r[0],`
`).split(`
`),s=n.length,i=[],o=[],{pedantic:a,gfm:l}=this.options,c=l&&!a,{state:u}=this.lexer,{other:d}=this.rules,{top:g,lineColumn:f,inBlockquote:x,lastToken:y}=u,p=r[0].includes("	"),w=f&&p?new Map:void 0,E=0,S=0,D=0,k,b="";io(u,r[0].length),u.inBlockquote=!0,u.lineColumn=w&&(C=>w.get(E-1-C)??0);try{for(;S<s;){let C=k?s:S;for(;C<s&&!d.blockquoteStart.test(n[C])&&!(C>S&&c&&d.tableDelimiterRow.test(n[C]));)C++;for(;C<s&&d.blockquoteStart.test(n[C]);)C++;let q=n.slice(S,C);p&&!k&&g&&!x&&Bc(q);let $=D;for(let R=0;R<q.length;R++){let I=q[R];if(I[0]===">"||d.blockquoteStart.test(I)){let ee=I.indexOf(">")+1;I=I.slice(ee);let he=I[0]===" "||I[0]==="	";if(p){let O=(f?.(e.length-$)??0)+ee;I[0]==="	"&&k?.type!=="blockquote"&&(I=Gr(I,O,d)),w?.set(E,O+Number(he))}he&&(I=I.slice(1))}else!k&&R&&d.listSetextUnderline.test(I)?I="    "+I.trimStart():k?.type==="list"&&c&&d.tableDelimiterRow.test(I)&&(I=I.trimStart());$+=n[S+R].length+1,E+=I.length+1,q[R]=I}let A=q.join(`
`);if(k){let R=k.raw+b,I=R+`
`+A;u.lastToken=o.at(-1),u.top=g;let ee=this[k.type](I);o.push(ee);let he=ee.raw.slice(R.length).split(`
`).length-1;if(k.type==="blockquote"){I.slice(ee.raw.length)===`
`&&(he=q.length);let O=i.pop();i.push(O.slice(0,Math.max(0,O.length-b.length-k.text.length))+ee.text)}for(let O=0;O<he;O++){let ve=n[S++];D+=ve.length+1,k.type==="list"&&i.push(d.blockquoteStart.test(ve)?q[O]:ve)}if(k=void 0,S===s||!d.blockquoteStart.test(n[S]))break;continue}if(S=C,D=$,i.push(A),u.top=!0,u.lastToken=y,this.lexer.blockTokens(A,o,!0),C===s)break;let T=o.length-1;if(b="",!a)for(;o[T]?.type==="space";)b=o[T--].raw+b;let J=o[T]?.type;if(Zc.has(J)||J==="list"&&!a&&!ln(o[T].items.at(-1)?.tokens))break;(J==="blockquote"||J==="list")&&(k=o[T],o.length=T)}}finally{u.lineColumn=f,u.top=g,u.inBlockquote=x,u.lastToken=y}return{type:"blockquote",raw:e.slice(0,D-1),tokens:o,text:i.join(`
`)}}}list(e){let{block:r,other:n}=this.rules,s=r.list.exec(e);if(s){let{state:i,inlineQueue:o}=this.lexer,{pedantic:a,gfm:l}=this.options,c=l&&!a,u=i.lastToken?.type;if(!a&&(u==="text"||u==="def")&&!n.listInterruptsParagraph.test(e))return;let d=e,g=s[1].trim(),f=g.length>1,x={type:"list",raw:"",ordered:f,start:f?+g.slice(0,-1):"",loose:!1,items:[]},y=n.listItemRegex(f?"\\d{1,9}\\"+g.slice(-1):a?"[*+-]":"\\"+g),{lineColumn:p,top:w,ahead:E}=i,S=[],D=!1,k=!this.options.pedantic&&this.fences===Wo.prototype.fences&&!this.options.extensions?.block?.length,b=[];for(;e&&(s=y.exec(e))&&!r.hr.test(e);){let $="",A,T=0,J=!1,R=p?.(e.length)??0,I=e;e=e.slice(s[0].length);let ee=Qr(s[2]),he=s[1].length,O=a?an(ee,he):Gr(ee,R+he,n),ve=n.blankLine.test(O),z=ve?Qr(e):"",ur=ve?1:O.search(n.nonSpaceChar);ur>4&&(ur=1);let te=a?2:he+ur;if(a?$=O.replace(n.leadingSpaceTab,""):ve||(O=O.slice(ur),i.top&&!i.inBlockquote&&O.includes("	")&&(O=Jc(O,te,this.rules)),$=O),ve&&n.blankLine.test(z))do e=e.slice(z.length+1),z=Qr(e);while(e&&n.blankLine.test(z));else if(e){let pr=n.nextBulletRegex(te),dt=n.hrRegex(te),Qs=n.fencesBeginRegex(te),Xs=(a?n.pedanticHeadingBeginRegex:n.headingBeginRegex)(te),Ys=n.htmlBeginRegex(te),Ca=n.blockquoteBeginRegex(te),Be=!1,j=a?-2:-1,ut=0,ce=0,ei=!1,ti=!0,hr=0,fr="";for(;e;){let In=Qr(e);if(z=a?In.replace(n.listReplaceNesting,"  "):In,pr.test(z)||Ca.test(z)||Qs.test(z)||Xs.test(z)||Ys.test(z)||dt.test(z))break;let Fe=a?z:Gr(z,0,n),pt=Fe.search(n.nonSpaceChar);if(pt>=te||n.blankLine.test(z))$+=`
`+Fe.slice(te),Be=!1;else{if(ve)break;let fe=c&&n.tableDelimiterRow.test(z);if(!a&&!Be){let de=!1,xe="";for(let X of $.slice(hr).split(`
`)){if(fr=eo(fr,X,this.rules),j===-2)continue;let W=X.search(n.nonSpaceChar),Lt=(j===-1||ce<0)&&!ti;if(ti=W<0,hr+=X.length+1,xe&&(W<0||W>=j)){xe=eo(xe,X.slice(j),this.rules);continue}if(xe="",fe&&W<0&&j>0&&!ut){de=!0;continue}if(de&&W>=j+4)continue;if(de=!1,W<0){j=-1;continue}let se=X.slice(W);if(fe&&(ce=-1),j>=0){let be=ce>=0?ce:j;if(W>=be+4||Xr(se,n,fe)||fe&&n.blockquoteListItemStart.test(se)&&!n.listInterruptsParagraph.test(se)||W>=j&&ce===j&&ro(se,n)||ei&&W>=be&&se[0]===">"&&ro(se.replace(n.blockquoteSetextReplace2,""),n))continue}j=-1;let ie=fe?an(X,R+te):X,[Ae,ri]=ie.includes("	")?[ie,W]:to(ie,dt,this.rules),xr=Ae.search(n.nonSpaceChar);if(xr<0)continue;let Nt=Ae.slice(xr);if(xr<4&&Xr(Nt,n,fe)){j=ie.length-Nt.length;let be=ie.indexOf(">");fe&&be>=0&&be<j&&(j=be),ut=Ae===ie?j+4:0,ce=ri,ei=be===ri&&ie.lastIndexOf(">",j)===be,(Lt&&se[0]!==">"&&!n.listInterruptsParagraph.test(se)||r.def.test(Nt)||fe&&(ie.includes("|")||ie.includes(">")))&&(ce=-1)}else if(fe&&Ae!==ie&&!n.blockquoteStart.test(ie)){if(Nt[0]==="<"){let be=Ae+$.slice(hr-1);r.html.exec(be)?.[0]===be&&(xe="?")}else xe=n.blockquoteFenceOpen.exec(Ae)?.[1]??"";j=ie.length-Ae.length,ut=0,de=!0}else xr<4&&"`~<".includes(Nt[0])&&(j=-2)}if(xe||fr&&fr!=="?")break;if(n.onlyMarkers.test(O)&&(E?E.depth<2:Gc(this))){let X=Tt($),W=2*$.length+100,Lt=E?0:so.get(o)??2e4,se=E??{left:W+Lt-T,depth:0};if(X.length<=se.left){let ie=Kc(this.lexer,X,se,A||fe||c&&oo(X,n)?Ae=>A?.has(X.length-Ae)?-1:R+te:void 0);if(E||(T=W-Math.max(se.left-Lt,0),se.left<Lt&&so.set(o,Math.max(se.left,0))),!ie){J=!!fe&&X.includes("	");break}}}de&&(j=-1)}let We=O;if(!a&&!$.includes(`
`)&&!O.includes("	")&&([We]=to(O,dt,this.rules),n.blankLine.test(We)))break;let Mn=!Be&&We.replace(n.tabCharGlobal,"    ").search(n.nonSpaceChar)>=4;if(!Be){if(Mn&&j<0||Qs.test(We)||Xs.test(We)||Ys.test(We)||dt.test(We))break;if(!a){let de=O.replace(n.nestedContainerMarkers,"");if(r.fences.test(de)||r.heading.test(de)||r.hr.test(de))break}}let Ra=!a&&n.listSetextUnderline.test(z)&&(Mn||Be||!z.includes("	")&&r.lheading.test(`${O}
${z}`)),gr=Fe.slice(pt),mr=Ra?" ".repeat(Mn?ut:j>=0&&!ut?0:4)+z.trimStart():z;if(fe)(A??=new Set).add($.length+1),mr=z.trimStart();else if(j>=0&&!ut&&ce>=0&&pt>=4&&ce+4<=pt+te)mr=!l&&j>ce&&Xr(gr,n)?gr:" ".repeat(Math.max(ce+4,j>ce?pt:0))+gr;else{let de=!a&&!Be&&Fe.startsWith("    ")?r.list.exec(O):null;if(de?.[2]){let xe=de[1].length,X=Gr(de[2],xe,n),W=X.search(n.nonSpaceChar);W>0&&W<=4&&!n.nestedBlockMarker.test(X.slice(W))&&pt>=xe+W&&n.listInterruptsParagraph.test(Fe.slice(xe+W))&&(mr=`    ${Fe}`)}Xr(gr,n)||(ce=-1)}$+=`
`+mr,hr=$.length+1,Be=!0}ve=n.blankLine.test(z),e=e.slice(In.length+1),O=Fe.slice(te)}}let Gs=I.slice(0,I.length-e.length);if(x.loose||(x.loose=D,D=n.doubleBlankLine.test(Gs)),A||J||c&&oo($,n)){let pr=x.items.length;S[pr]=dt=>A?.has(x.items[pr].text.length-dt)?-1:R+te}x.items.push({type:"list_item",raw:Gs,task:!!l&&n.listIsTask.test($),loose:!1,text:$,tokens:[]}),k&&b.push(te)}let C=x.items.at(-1);if(C)C.raw=Tt(C.raw),C.text=Tt(C.text);else return;if(x.raw=Tt(d.slice(0,d.length-e.length)),E&&e)return x;let q=[];for(let $=E?x.items.length-1:0;$<x.items.length;$++){let A=x.items[$];i.top=!1,q.push(o.length),i.lineColumn=S[$];try{io(i,A.text.length),A.tokens=this.lexer.blockTokens(A.text,[])}finally{i.lineColumn=p,i.top=w}if(E)return x;if(k&&A.raw.includes("	")&&A.tokens.some(T=>T.type==="code")&&Vc(A.tokens,A.text,A.raw,b[$],n),!x.loose){for(let T of A.tokens)if(T.type==="space"&&n.anyLine.test(T.raw)){x.loose=!0;break}}}for(let $=0;$<x.items.length;$++){let A=x.items[$],T=A.tokens[0];if(A.task&&(T?.type==="text"||T?.type==="paragraph")){A.text=A.text.replace(n.listReplaceTask,""),T.raw=T.raw.replace(n.listReplaceTask,""),T.text=T.text.replace(n.listReplaceTask,"");for(let R=q[$];R<o.length;R++)if(o[R].tokens===T.tokens){o[R].src=o[R].src.replace(n.listReplaceTask,"");break}let J=n.listTaskCheckbox.exec(A.raw);if(J){let R={type:"checkbox",raw:J[0]+" ",checked:J[0][1]==="x"||J[0][1]==="X"};A.checked=R.checked,x.loose?T.tokens?(T.raw=R.raw+T.raw,T.text=R.raw+T.text,T.tokens.unshift(R)):A.tokens.unshift({type:"paragraph",raw:R.raw,text:R.raw,tokens:[R]}):A.tokens.unshift(R)}}else A.task&&(A.task=!1);if(x.loose){A.loose=!0;for(let J of A.tokens)J.type==="text"&&(J.type="paragraph")}}return x}}html(e){let r=this.rules.block.html.exec(e);if(r){let n=this.lexer.state.lastToken?.type;if(!this.options.pedantic&&(n==="paragraph"||n==="text"||n==="def")&&!this.rules.other.htmlBeginRegex(4).test(e))return;let s=Ki(r[0]),i=s===r[0]?s:s+`
`;return{type:"html",block:!0,raw:s,pre:r[1]==="pre"||r[1]==="script"||r[1]==="style",text:i}}}def(e){let r=this.rules.block.def.exec(e);if(r){if(!this.rules.other.startAngleBracket.test(r[2])&&Zi(r[2],"()")!==-1)return;let n=on(r[1],this.options.pedantic),s=r[2]?r[2].replace(this.rules.other.hrefBrackets,"$1").replace(this.rules.inline.anyPunctuation,"$1"):"",i=r[3]?r[3].substring(1,r[3].length-1).replace(this.rules.inline.anyPunctuation,"$1"):r[3];return{type:"def",tag:n,raw:we(r[0],`
`),href:s,title:i}}}table(e){let{block:r,other:n}=this.rules,s;if(this.options.gfm&&!this.options.pedantic){let d=e.includes(`
`)&&n.tableHeader.exec(e);if(!d)return;if(s=en(d,this.rules),!s||Yr(e,this.lexer?.state)){this.lexer&&(this.lexer.state.rejectedTable=d[0]);return}}let i=r.table.exec(e);if(!i||(s??=en(i,this.rules),!s))return;let[o,a]=s,l=i[3]&&n.tableContent.test(i[3])?i[3].replace(n.tableRowBlankLine,"").split(`
`):[],c=a.map(d=>n.tableAlignRight.test(d)?"right":n.tableAlignCenter.test(d)?"center":n.tableAlignLeft.test(d)?"left":null),u=(d,g)=>d.map((f,x)=>({text:f,tokens:this.lexer.inline(f),header:g,align:c[x]}));return{type:"table",raw:we(i[0],`
`),header:u(o,!0),align:c,rows:l.map(d=>u(us(d,o.length),!1))}}lheading(e){let{block:r,other:n}=this.rules,s=(!this.options.pedantic&&this.lexer?.state.lastToken?.type==="def"?r.lheadingAfterDef:r.lheading).exec(e);if(s){if(this.options.gfm&&!this.options.pedantic&&n.tableDelimiter.test(s[1]))for(let o=0,a;(a=s[1].indexOf(`
`,o))>=0;o=a+1){let l=n.tableHeader.exec(s[1].slice(o));if(l&&!Yr(e.slice(o),this.lexer?.state)){if(en(l,this.rules)){this.lexer&&(this.lexer.state.lheadingTableStop=e.length-o);return}break}}let i=s[1].trim();return!this.options.pedantic&&i.includes(`
`)&&(i=i.replace(n.setextContinuationIndent,`
`)),{type:"heading",raw:we(s[0],`
`),depth:s[2].charAt(0)==="="?1:2,text:i,tokens:this.lexer.inline(i)}}}paragraph(e){let{block:r,other:n}=this.rules,s=this.lexer.state.rejectedTable,i=(s&&e.startsWith(s)?Ml(r.paragraph):r.paragraph).exec(e);if(i){let o=i[1].endsWith(`
`)?i[1].slice(0,-1):i[1],a=o.indexOf(`
`)===-1&&o.charCodeAt(0)>32?o:o.replace(n.leadingSpaceTabGlobal,"");return{type:"paragraph",raw:i[0],text:a,tokens:this.lexer.inline(a)}}}text(e){let{block:r,other:n}=this.rules,s=r.text.exec(e);if(s){let i=this.lexer?.state,o=this.options.gfm&&!this.options.pedantic,a=n.textIndentedContinuation.exec(e.slice(s[0].length))?.[0]??"",l=s[0]+a;if(a&&o){let u=l.lastIndexOf(`
`),d=e.slice(u+1);en(n.tableHeader.exec(d),this.rules)&&!Yr(d,i)&&(l=l.slice(0,u))}let c=l;return o&&(a||Yr(e,i)||i?.lastToken?.type==="text"&&(i.inBlockquote||r.code.test(l)))?c=l.replace(n.leadingSpaceTabGlobal,""):a&&(c=s[0]+a.replace(n.codeRemoveIndent,"")),{type:"text",raw:l,text:c,tokens:this.lexer.inline(c)}}}escape(e){if(e.charCodeAt(0)!==92)return;let r=this.rules.inline.escape.exec(e);if(r)return{type:"escape",raw:r[0],text:r[1]}}tag(e){if(e.charCodeAt(0)!==60)return;if(this.rules.inline.tag===Es){let n=Uo(this,e);if(n&&!Ts(n,n.src.length-e.length))return}let r=this.rules.inline.tag.exec(e);if(r)return!this.lexer.state.inLink&&this.rules.other.startATag.test(r[0])?this.lexer.state.inLink=!0:this.lexer.state.inLink&&this.rules.other.endATag.test(r[0])&&(this.lexer.state.inLink=!1),!this.lexer.state.inRawBlock&&this.rules.other.startPreScriptTag.test(r[0])?this.lexer.state.inRawBlock=!0:this.lexer.state.inRawBlock&&this.rules.other.endPreScriptTag.test(r[0])&&(this.lexer.state.inRawBlock=!1),{type:"html",raw:r[0],inLink:this.lexer.state.inLink,inRawBlock:this.lexer.state.inRawBlock,block:!1,text:r[0]}}link(e){if(this.lexer.state.linkParenPossible===!1)return;let r=e.charCodeAt(0);if(r!==91&&r!==33)return;let n=this.rules.inline.link.exec(e);if(n){let s=n[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&no(e,n[1],s,this.rules,this))return;let i=n[2];if(!this.options.pedantic&&this.rules.other.startAngleBracket.test(i)){if(!this.rules.other.endAngleBracket.test(i))return;let c=we(i.slice(0,-1),"\\");if((i.length-c.length)%2===0)return}else{let c=Zi(n[2],"()");if(c===-2)return;if(c>-1){let u=(n[0].charAt(0)==="!"?5:4)+n[1].length+c;n[2]=n[2].substring(0,c),n[0]=n[0].substring(0,u).trim(),n[3]=""}}let o=we(n[0].slice(0,-1),"\\");if((n[0].length-o.length)%2===0)return;let a=n[2],l="";if(this.options.pedantic){let c=this.rules.other.pedanticHrefTitle.exec(a);c&&(a=c[1],l=c[3])}else l=n[3]?n[3].slice(1,-1):"";return this.options.pedantic&&(a=a.trim()),this.rules.other.startAngleBracket.test(a)&&(this.options.pedantic&&!this.rules.other.endAngleBracket.test(i.trim())?a=a.slice(1):a=a.slice(1,-1)),Yi(n,{href:a&&a.replace(this.rules.inline.anyPunctuation,"$1"),title:l&&l.replace(this.rules.inline.anyPunctuation,"$1")},n[0],this.lexer,this.rules)}}reflink(e,r){let n=e.charCodeAt(0);if(n!==91&&n!==33)return;let s;if((s=this.rules.inline.reflink.exec(e))||(s=this.rules.inline.nolink.exec(e))){let i=s[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&no(e,s[1],i,this.rules,this))return;let o=r[on(s[2]||s[1],this.options.pedantic)];if(!o){let a=s[0].charAt(0);return this.lexer.state.inRawBlock?{type:"text",raw:a,text:a,escaped:!0}:{type:"text",raw:a,text:a}}return Yi(s,o,s[0],this.lexer,this.rules)}}emStrong(e,r,n=""){let s=e[0];if(s!=="*"&&s!=="_")return;let i=r.length-e.length,o=jo(this,r,s);if(o<=i)return;let a=this.rules.inline.emStrongLDelim.exec(e);if(!a||!a[1]&&!a[2]&&!a[3]&&!a[4])return;let l=n===s,c=i;for(;!this.options.pedantic&&c>0&&r[c-1]===s;)c--;let u=[...r.slice(Math.max(0,c-2),c)].at(-1)??"",d=u==="*"||u==="_"||this.rules.inline.punctuation.test(u);c<i&&(n=u);let g=c<i?d:n==="*"||n==="_"||this.rules.inline.punctuation.test(n);if(a[4]&&this.rules.other.unicodeAlphaNumeric.test(n))return;let f=a[1]||a[3]||"";if(!f||!n||g){let x=[...a[0]].length-1,y,p,w=x,E=0,S=0,D=0,k=0,b=s==="*"?"_":"*",C=i-c+x,q=!this.options.pedantic&&!!u.trim()&&(!!f||s==="*"&&!d),$=s==="*"?this.rules.inline.emStrongRDelimAst:this.rules.inline.emStrongRDelimUnd,A=i+x;if(o<A)return;r=r.slice(-1*e.length+x);let T=o-A;for($.lastIndex=0;(a=$.exec(r))!==null&&!(a.index>T);){if(y=a[1]||a[2]||a[3]||a[4]||a[5]||a[6],!y)continue;p=[...y].length;let J=p>w-x,R=p<=S&&!!((D+p)%3||!(D%3||p%3));if(R){for(;k<a.index&&r[k]!==b;)k++;R=k>=a.index}if(a[3]||a[4]){w+=p;continue}else if((a[5]||a[6]||q&&J)&&C%3&&!((C+p)%3)){if(l&&(a[5]||a[6]))break;R?(E-=p,S-=p):(E+=p,!this.options.pedantic&&(a[5]||a[6])&&(S+=p,D=p));continue}if(R&&w<=p){if(p!==S||$.lastIndex>T)break;S=0,E-=p,T=r.indexOf(s,$.lastIndex);continue}if(w-=p,J&&(S=0),w>0)continue;p=Math.min(p,p+w+E);let I=[...a[0]][0].length,ee=e.slice(0,x+a.index+I+p);if(Math.min(x,p)%2){let O=ee.slice(1,-1);return{type:"em",raw:ee,text:O,tokens:this.lexer.inlineTokens(O)}}let he=ee.slice(2,-2);return{type:"strong",raw:ee,text:he,tokens:this.lexer.inlineTokens(he)}}}}codespan(e){if(e.charCodeAt(0)!==96)return;let r=this.rules.inline.code===Bo?zc(this,e):void 0,n=r?_s(e,0):0;if(r?.unclosed?.has(n))return;let s=this.rules.inline.code.exec(e);if(!s){r&&(r.unclosed??=new Set).add(n);return}let i=s[2].replace(this.rules.other.newLineCharGlobal," "),o=this.rules.other.nonSpaceChar.test(i),a=this.rules.other.startingSpaceChar.test(i)&&this.rules.other.endingSpaceChar.test(i);return o&&a&&(i=i.substring(1,i.length-1)),{type:"codespan",raw:s[0],text:i}}br(e){let r=e.charCodeAt(0);if(r!==32&&r!==92&&r!==10)return;let n=this.rules.inline.br.exec(e);if(n)return{type:"br",raw:n[0]}}del(e,r,n=""){if(e.charCodeAt(0)!==126)return;let s=r.length-e.length,i=Do(this,r);if(i<=s)return;let o=this.rules.inline.delLDelim.exec(e);if(o&&(!o[1]||!n||n==="*"||n==="_"||s>0&&r[s-1]==="_"||this.rules.inline.punctuation.test(n))){let a=[...o[0]].length-1,l,c,u=a,d=this.rules.inline.delRDelim,g=s+a;if(i<g)return;r=r.slice(-1*e.length+a);let f=i-g;for(d.lastIndex=0;(o=d.exec(r))!==null&&!(o.index>f);){if(l=o[1]||o[2]||o[3]||o[4]||o[5]||o[6],!l||(c=[...l].length,c!==a))continue;if(o[3]||o[4]){u+=c;continue}if(u-=c,u>0)continue;c=Math.min(c,c+u);let x=[...o[0]][0].length,y=e.slice(0,a+o.index+x+c),p=y.slice(a,-a);return{type:"del",raw:y,text:p,tokens:this.lexer.inlineTokens(p)}}}}autolink(e){if(e.charCodeAt(0)!==60)return;let r=this.rules.inline.autolink.exec(e);if(r){let n,s;return r[2]==="@"?(n=r[1],s="mailto:"+n):(n=r[1],s=n),{type:"link",raw:r[0],text:n,href:s,autolink:!0,tokens:[{type:"text",raw:n,text:n}]}}}url(e){let r;if(r=this.rules.inline.url.exec(e)){let n=r[2]==="@",s=n?r[0]:r[0].slice(0,jc(r[0])),i=!r[1]&&s.includes("\\")?s.replace(this.rules.inline.anyPunctuation,"$1"):s,o=i;return n?o="mailto:"+i:r[1]==="www."&&(o="http://"+i),{type:"link",raw:s,text:i,href:o,autolink:!0,tokens:[{type:"text",raw:i,text:i}]}}}inlineText(e){return Vo(e,this.rules.inline.text,this.lexer.state.inRawBlock)}},{prototype:pe}=Y,ps={space:pe.space,code:pe.code,fences:pe.fences,heading:pe.heading,hr:pe.hr,blockquote:pe.blockquote,list:pe.list,html:pe.html,def:pe.def,table:pe.table,lheading:pe.lheading,paragraph:pe.paragraph,text:pe.text},cn={};function Gc(t){let{lexer:e}=t,r=e.options?.extensions;if(e.tokenizer!==t||r?.block?.length||r?.startBlock?.length||e.blockTokens!==cn.blockTokens||e.inline!==cn.inline)return!1;for(let n in ps){let s=n;if(t[s]!==ps[s])return!1}return!0}function Vo(t,e,r){let n=e.exec(t);if(n)return{type:"text",raw:n[0],text:r?n[0]:Ic(n[0]),escaped:r}}var ao=9,lo=10,rr=32,co=33,Qc=35,nr=42,Xc=43,uo=45,Yc=48,ed=57,tn=60,td=62,rd=70,nd=72,rn=91,po=92,os=95,ho=96,sd=102,id=104,od=109,ad=119,ld=120,nn=126,cd={...ot.normal},dd={...ot.gfm},ud={...ot.pedantic},pd={...le.normal},hd={...le.gfm},fd={...le.breaks},gd={...le.pedantic},md=le.normal.blockSkip,N={...ps,emStrong:Y.prototype.emStrong,del:Y.prototype.del,escape:Y.prototype.escape,tag:Y.prototype.tag,link:Y.prototype.link,reflink:Y.prototype.reflink,codespan:Y.prototype.codespan,br:Y.prototype.br,autolink:Y.prototype.autolink,url:Y.prototype.url,inlineText:Y.prototype.inlineText};function xd(t){if(!t)return!1;for(let e in t)if(Object.hasOwn(t,e))return!0;return!1}function bd(t){let{backtickRunOrEscape:e}=_,r=new Set,n="",s=0,i;for(e.lastIndex=0;i=e.exec(t);){let o=i.index,a=i[0].length;if(i[1])n+=t.slice(s,o)+"+".repeat(a),s=o+a;else if(!r.has(a)){let l=qo(t,o+a,a);l===-1?r.add(a):(n+=t.slice(s,o+a)+t.slice(o+a,l).replaceAll("`","+"),s=l,e.lastIndex=l+a)}}return n+t.slice(s)}var as=new WeakSet;function fo(t,e,r){let n=r||Pe,s=n.tokenizer;if(e&&t.includes("\r")&&(t=t.replace(_.carriageReturn,`
`)),!s&&!n.extensions&&!n.hooks?.emStrongMask){let c=new G(r);return e?c.inlineTokens(t):c.lex(t)}let i=s?.lexer,o=s?.options,a=s?.rules,l=new G(r);as.add(l);try{return e?l.inlineTokens(t):l.lex(t)}finally{as.delete(l),s&&i&&o&&a&&as.has(i)&&(s.lexer=i,s.options=o,s.rules=a)}}var G=class{tokens;options;state;inlineQueue;tokenizer;#e;#t=!1;constructor(t){this.tokens=[],this.tokens.links=Object.create(null),this.options=t||Pe,this.options.tokenizer=this.options.tokenizer||new Y,this.tokenizer=this.options.tokenizer,this.tokenizer.options=this.options,this.tokenizer.lexer=this,this.inlineQueue=[],this.state={inLink:!1,inRawBlock:!1,linkEmitted:!1,linkParenPossible:!0,top:!0,inBlockquote:!1};let e={other:_,block:ot.normal,inline:le.normal};this.options.pedantic?(e.block=ot.pedantic,e.inline=le.pedantic):this.options.gfm&&(e.block=ot.gfm,this.options.breaks?e.inline=le.breaks:e.inline=le.gfm),this.tokenizer.rules=e}#r(t,e){let r=t===this.#e?this.#t:t.raw.endsWith(`
`);t.raw+=(r?"":`
`)+e,this.#e=t,this.#t=e.length>0?e.endsWith(`
`):!0}static get rules(){return{block:ot,inline:le}}static lex(t,e){return fo(t,!1,e)}static lexInline(t,e){return fo(t,!0,e)}lex(t){t.includes("\r")&&(t=t.replace(_.carriageReturn,`
`)),this.blockTokens(t,this.tokens);for(let e=0;e<this.inlineQueue.length;e++){let r=this.inlineQueue[e];this.state.inRawBlock=!1,this.state.inLink=!1,this.inlineTokens(r.src,r.tokens)}return this.inlineQueue=[],this.tokens}blockTokens(t,e=[],r=!1){let n=this.tokenizer;n.lexer=this;let s=this.state.lastToken,i=this.state.top,o=this.options.pedantic;o&&(t=t.replace(_.tabCharGlobal,"    ").replace(_.spaceLine,""));let a=!1,l=0,c=1/0,u,d=this.options.gfm&&!o,g=d&&n.paragraph===N.paragraph,f=n.rules.block,x=o?ud:this.options.gfm?dd:cd,y=f.newline===x.newline&&f.code===x.code&&f.fences===x.fences&&f.heading===x.heading&&f.hr===x.hr&&f.blockquote===x.blockquote&&f.list===x.list&&f.html===x.html&&f.def===x.def&&f.table===x.table&&f.lheading===x.lheading&&f.lheadingAfterDef===x.lheadingAfterDef&&f.text===x.text&&n.space===N.space&&n.code===N.code&&n.fences===N.fences&&n.heading===N.heading&&n.hr===N.hr&&n.blockquote===N.blockquote&&n.list===N.list&&n.html===N.html&&n.def===N.def&&n.table===N.table&&n.lheading===N.lheading;for(;t;){if(t.length<c)c=t.length;else{this.#l(t.charCodeAt(0));break}this.state.lastToken=e.at(-1);let p;if(this.options.extensions?.block?.some(b=>(p=b.call({lexer:this},t,e))?(t=t.substring(p.raw.length),e.push(p),a=!1,!0):!1))continue;let w=0,E=0,S=0;if(y)if(E=t.charCodeAt(0),E===rr){for(w=1;w<4&&t.charCodeAt(w)===rr;)w++;S=w<4?t.charCodeAt(w):rr}else S=E;if((!y||E===lo||E===rr||E===ao)&&(p=n.space(t))){t=t.substring(p.raw.length);let b=e.at(-1);p.raw.length===1&&b!==void 0?(b.raw+=p.raw,b===this.#e&&(this.#t=p.raw===`
`)):(e.push(p),a=!1);continue}if((!y||w===4||S===ao)&&(p=n.code(t))){t=t.substring(p.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+we(p.text,`
`).replace(_.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&p.raw.includes(`
`)&&_.lheadingContInterrupt.test(p.raw)&&(a=!1)):(e.push(p),a=!1);continue}if((!y||!o&&w<4&&(S===ho||S===nn))&&(p=n.fences(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&S===Qc)&&(p=n.heading(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&(S===uo||S===os||S===nr))&&(p=n.hr(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&S===td)&&(p=n.blockquote(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&(S===nr||S===Xc||S===uo||S>=Yc&&S<=ed))&&(p=n.list(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||(o?w===4||S===tn:w<4&&S===tn))&&(p=n.html(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||(o?w===4||S===rn:w<4&&S===rn))&&(p=n.def(t))){t=t.substring(p.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+p.raw.replace(_.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&p.raw.includes(`
`)&&_.lheadingContInterrupt.test(p.raw)&&(a=!1)):(this.tokens.links[p.tag]||(this.tokens.links[p.tag]={href:p.href,title:p.title}),e.push(p),a=!1);continue}let D;if((!y||d&&(D=t.indexOf(`
`)!==-1))&&(p=n.table(t))){t=t.substring(p.raw.length),e.push(p),a=!1;continue}if(a&&t.length<l&&(a=!1,l=0),!a&&(!y||(D??t.indexOf(`
`)!==-1))){if(p=n.lheading(t)){t=t.substring(p.raw.length),e.push(p),l=0;continue}this.state.lheadingTableStop?(l=this.state.lheadingTableStop,this.state.lheadingTableStop=void 0):l=0}let k=t;if(this.options.extensions?.startBlock){let b=1/0,C=t.slice(1),q;this.options.extensions.startBlock.forEach($=>{q=$.call({lexer:this},C),typeof q=="number"&&q>=0&&(b=Math.min(b,q))}),b<1/0&&b>=0&&(k=t.substring(0,b+1))}if(this.state.top&&(p=n.paragraph(k))){let b=e.at(-1);(r||b===u&&g)&&b?.type==="paragraph"?(this.#r(b,p.raw),b.text+=`
`+p.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text,u=b):(e.push(p),u=p),r=k.length!==t.length,t=t.substring(p.raw.length),a=!1;continue}if(p=n.text(t)){t=t.substring(p.raw.length),t.indexOf(`
`,1)!==-1&&!o&&y&&n.text===N.text&&(a?_.lheadingLineInterrupt.test(p.raw)&&(a=!1):!_.lheadingStartBlocker.test(p.raw)&&!_.lheadingLineInterrupt.test(p.raw)&&(a=!0));let b=e.at(-1);b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+p.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text):e.push(p);continue}if(t){this.#l(t.charCodeAt(0));break}}return this.state.top=i,this.state.rejectedTable=void 0,this.state.lastToken=s,e}inline(t,e=[]){return this.inlineQueue.push({src:t,tokens:e}),e}#s(t){if(!t.includes("["))return!1;let e=this.tokenizer.rules.inline.link;for(let r of t.matchAll(this.tokenizer.rules.inline.blockSkip))if(e.test(r[0])&&t.charAt(r.index-1)!=="!")return!0;for(let r of t.matchAll(this.tokenizer.rules.inline.reflinkSearch)){let n=r[0],s=n.lastIndexOf("[");if(!(n.charAt(0)==="!"||!Object.hasOwn(this.tokens.links,on(n.slice(s+1,-1),this.options.pedantic)))&&!(s>1&&this.#s(n.slice(1,s-1))))return!0}return!1}inlineTokens(t,e=[]){this.tokenizer.lexer=this;let r=this.state.linkParenPossible;this.state.linkParenPossible=t.includes(")");try{return this.#i(t,e)}finally{this.state.linkParenPossible=r}}#i(t,e){let r=t.includes("*")||t.includes("_")||t.includes("~"),n=t.indexOf("<"),s=n!==-1&&t.indexOf("<",n+1)!==-1?{src:t,currentSrc:t}:void 0,i=t.includes("\\`")?{currentSrc:t}:void 0,o=this.tokenizer,a=o.emStrong===N.emStrong&&o.del===N.del,l=a&&o.escape===N.escape&&o.tag===N.tag&&o.link===N.link&&o.reflink===N.reflink&&o.codespan===N.codespan&&o.br===N.br&&o.autolink===N.autolink,c=o.rules.inline,u=this.options.pedantic?gd:this.options.gfm?this.options.breaks?fd:hd:pd,d=l&&c.escape===u.escape&&c.tag===u.tag&&c.link===u.link&&c.reflink===u.reflink&&c.nolink===u.nolink&&c.emStrongLDelim===u.emStrongLDelim&&c.code===u.code&&c.br===u.br&&c.delLDelim===u.delLDelim&&c.autolink===u.autolink,g=r||this.options.hooks?.emStrongMask||!a||c.emStrongLDelim!==u.emStrongLDelim||c.delLDelim!==u.delLDelim?this.#c(t,i!==void 0,s):t;if(!r&&!s&&!i)return this.#o(t,g,e,!1,d);let f=r&&d&&!this.options.extensions?.inline?.length&&o.url===N.url&&o.inlineText===N.inlineText;Dc(o,r?g:void 0,s,i);try{return this.#o(t,g,e,f,d,s,i)}finally{Uc(o)}}#n(t,e){let r=t.at(-1);r?.type==="text"&&!!r.escaped===this.state.inRawBlock?(r.raw+=e,r.text+=e):t.push({type:"text",raw:e,text:e,escaped:this.state.inRawBlock})}#o(t,e,r,n,s,i,o){let a=this.tokenizer,l=a.url===N.url&&a.inlineText===N.inlineText&&Pc(a.rules.inline),c=t.length,u=l&&t.includes("@")?t.matchAll(l.bare):void 0,d=u?.next().value,g=!1,f="",x=1/0,y=-1;for(;t;){if(i&&(i.currentSrc=t),o&&(o.currentSrc=t),t.length<x)x=t.length;else{this.#l(t.charCodeAt(0));break}g||(f=""),g=!1;let p;if(this.options.extensions?.inline?.some(k=>(p=k.call({lexer:this},t,r))?(t=t.substring(p.raw.length),r.push(p),!0):!1))continue;let w=t.charCodeAt(0);if((!s||w===po)&&(p=a.escape(t))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===tn)&&(p=a.tag(t))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===rn||w===co)&&(p=a.link(t))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===rn||w===co)&&(p=a.reflink(t,this.tokens.links))){t=t.substring(p.raw.length);let k=r.at(-1);p.type==="text"&&k?.type==="text"&&!!k.escaped==!!p.escaped?(k.raw+=p.raw,k.text+=p.text):r.push(p);continue}if(n&&(w===nr||w===os)){let k=w===nr?"*":"_",b=e.length-t.length,C=jo(a,e,k);if(C<=b||b>=y){let q=!1;if(k==="_"&&u&&!this.state.inLink){for(;d&&d.index+d[0].length<=b;)d=u.next().value;q=!!d&&d.index+d[1].length<=b}if(!q){let $=1;for(;$<t.length&&t.charCodeAt($)===w;)$++;if(C<=b){this.#n(r,t.substring(0,$)),t=t.substring($),f=k,g=!0;continue}if(y=b+$,$>2){let A=qc(a,e,k,b+$),T=$-A;if(T>0){this.#n(r,t.slice(0,T)),t=t.slice(T),k!=="_"&&(f=k),g=!0;continue}}}}}else if(n&&w===nn){let k=e.length-t.length;if(Do(a,e)<=k){let b=1;for(;b<t.length&&t.charCodeAt(b)===nn;)b++;this.#n(r,t.substring(0,b)),t=t.substring(b),f="~",g=!0;continue}}if((!s||w===nr||w===os)&&(p=a.emStrong(t,e,f))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===ho)&&(p=a.codespan(t))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===rr||w===po||w===lo)&&(p=a.br(t))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===nn)&&(p=a.del(t,e,f))){t=t.substring(p.raw.length),r.push(p);continue}if((!s||w===tn)&&(p=a.autolink(t))){t=t.substring(p.raw.length),r.push(p);continue}let E=1/0,S=1/0;if(u&&!this.state.inLink){let k=c-t.length;for(;d&&d.index+d[0].length<=k;)d=u.next().value;d&&(E=d.index+d[1].length-k,S=d.index+d[0].length-k)}if(!this.state.inLink&&(!l||E<=0||(w===id||w===nd||w===sd||w===rd||w===ad||w===od||w===ld)&&l.urlStart.test(t))&&(p=a.url(t))){t=t.substring(p.raw.length),r.push(p);continue}let D=t;if(this.options.extensions?.startInline){let k=1/0,b=t.slice(1),C;this.options.extensions.startInline.forEach(q=>{C=q.call({lexer:this},b),typeof C=="number"&&C>=0&&(k=Math.min(k,C))}),k<1/0&&k>=0&&(D=t.substring(0,k+1))}if(E>0&&S<D.length&&(D=D.slice(0,E)),p=l?Vo(D,l.text,this.state.inRawBlock):a.inlineText(D),p){if(t=t.substring(p.raw.length),p.raw.slice(-1)!=="_"){let b=p.raw,C=b.charCodeAt(b.length-1);f=C>=56320&&C<=57343&&b.length>=2&&b.charCodeAt(b.length-2)>=55296&&b.charCodeAt(b.length-2)<=56319?b.slice(-2):b.slice(-1)}g=!0;let k=r.at(-1);k?.type==="text"&&!!k.escaped==!!p.escaped?(k.raw+=p.raw,k.text+=p.text):r.push(p);continue}if(t){this.#l(t.charCodeAt(0));break}}return r}#a(t,e,r){let{blockSkip:n,tag:s,autolink:i}=this.tokenizer.rules.inline,o=s===Es,a=i===Ho,l=r&&t!==e,c="",u=0,d;for(n.lastIndex=0;d=n.exec(t);){let g=d.index+(d[2]?d[2].length:0),f=d.index+d[0].length,x=d.groups?.b;if(x&&e[f-x.length-1]==="`"){n.lastIndex=g+x.length;continue}if(t.charAt(g)==="<"){let y=!o||!r||Ts(r,g),p=!a||!r||d[0]!=="<"||l&&(r.lastGt??=e.lastIndexOf(">"))>g;if(!y&&!p){n.lastIndex=g+1;continue}let w=e.slice(g),E=y&&s.exec(w)||p&&i.exec(w);if(!E){n.lastIndex=g+1;continue}f=g+E[0].length,n.lastIndex=f}c+=t.slice(u,g)+"["+"a".repeat(f-g-2)+"]",u=f}return c+t.slice(u)}#c(t,e,r){let n=t;if(xd(this.tokens.links)&&t.includes("[")){let o=this.tokenizer.rules.inline.reflinkSearch,a=l=>{let c="",u=0,d,g=o.lastIndex;for(o.lastIndex=0;d=o.exec(l);){let f=d[0],x=d.index+(f.charAt(0)==="!"?1:0),y=0;for(;l[x-y-1]==="\\";)y++;if(y%2===1){o.lastIndex=x+1;continue}let p=f.lastIndexOf("[");if(!Object.hasOwn(this.tokens.links,on(f.slice(p+1,-1),this.options.pedantic)))continue;let w="["+"a".repeat(f.length-2)+"]";if(p>1&&f.charAt(0)!=="!"){let E=f.slice(1,p-1),S=o.lastIndex;o.lastIndex=0;let D=this.#s(E);o.lastIndex=S,D&&(w="["+a(E)+"]["+"a".repeat(f.length-p-2)+"]",o.lastIndex=S)}c+=l.slice(u,d.index)+w,u=d.index+f.length}return o.lastIndex=g,c+l.slice(u)};n=a(n)}let s=this.tokenizer.rules.inline,{anyPunctuationOutsideCode:i}=s;return e&&i===Xi?n=bd(n):(i!==Xi||n.includes("\\")||n.includes("`"))&&(n=n.replace(i,(o,a,l)=>l?"+".repeat(o.length):a?a+o.slice(a.length,-a.length).replaceAll("`","+")+a:o)),(s.blockSkip!==md||n.includes("[")||n.includes("`")||n.includes("<"))&&(n=this.#a(n,t,r)),n=this.options.hooks?.emStrongMask?.call({lexer:this},n)??n,n}#l(t){let e="Infinite loop on byte: "+t;if(this.options.silent)console.error(e);else throw new Error(e)}};cn.blockTokens=G.prototype.blockTokens;cn.inline=G.prototype.inline;function hs(t,e=!1){let r;for(let n=0;n<t.length;n++){let s=t[n],i=s;if(s.type==="codespan"||s.type==="escape"||e&&s.type==="text"){let o=ne(s.text,!0);o!==s.text&&(i={...s,text:o})}else if(s.type==="link"&&s.autolink){let o=ne(s.text,!0),a=s.tokens,l=a&&(a.length===1&&a[0].type==="text"&&a[0].text===s.text?o!==s.text?[{...a[0],text:o}]:a:hs(a,!0));(o!==s.text||l!==a)&&(i=l!==a?{...s,text:o,tokens:l}:{...s,text:o})}else if("tokens"in s&&s.tokens){let o=hs(s.tokens,e);o!==s.tokens&&(i={...s,tokens:o})}i!==s?(r||(r=t.slice(0,n)),r.push(i)):r&&r.push(s)}return r||t}var dn=class{options;parser;constructor(t){this.options=t||Pe}space(t){return""}code({text:t,lang:e,escaped:r}){let n=(e||"").trim().match(_.notSpaceStart)?.[0],s=t?t.replace(_.endingNewline,"")+`
`:"";return n?'<pre><code class="language-'+ne(n)+'">'+(r?s:ne(s,!0))+`</code></pre>
`:"<pre><code>"+(r?s:ne(s,!0))+`</code></pre>
`}blockquote({tokens:t}){return`<blockquote>
${this.parser.parse(t)}</blockquote>
`}html({text:t}){return t}def(t){return""}heading({tokens:t,depth:e}){return`<h${e}>${this.parser.parseInline(t)}</h${e}>
`}hr(t){return`<hr>
`}list(t){let e=t.ordered,r=t.start,n="";for(let o=0;o<t.items.length;o++){let a=t.items[o];n+=this.listitem(a)}let s=e?"ol":"ul",i=e&&r!==1?' start="'+r+'"':"";return"<"+s+i+`>
`+n+"</"+s+`>
`}listitem(t){return`<li>${this.parser.parse(t.tokens)}</li>
`}checkbox({checked:t}){return"<input "+(t?'checked="" ':"")+'disabled="" type="checkbox"> '}paragraph({tokens:t}){return`<p>${this.parser.parseInline(t)}</p>
`}table(t){let e="",r="";for(let s=0;s<t.header.length;s++)r+=this.tablecell(t.header[s]);e+=this.tablerow({text:r});let n="";for(let s=0;s<t.rows.length;s++){let i=t.rows[s];r="";for(let o=0;o<i.length;o++)r+=this.tablecell(i[o]);n+=this.tablerow({text:r})}return n&&(n=`<tbody>${n}</tbody>`),`<table>
<thead>
`+e+`</thead>
`+n+`</table>
`}tablerow({text:t}){return`<tr>
${t}</tr>
`}tablecell(t){let e=this.parser.parseInline(t.tokens),r=t.header?"th":"td";return(t.align?`<${r} align="${t.align}">`:`<${r}>`)+e+`</${r}>
`}strong({tokens:t}){return`<strong>${this.parser.parseInline(t)}</strong>`}em({tokens:t}){return`<em>${this.parser.parseInline(t)}</em>`}codespan({text:t}){return`<code>${ne(t,!0)}</code>`}br(t){return"<br>"}del({tokens:t}){return`<del>${this.parser.parseInline(t)}</del>`}link({href:t,title:e,text:r,tokens:n,autolink:s}){let i=s?ne(r,!0):this.parser.parseInline(n),o=Ji(t);if(o===null)return i;t=ne(o,s);let a='<a href="'+t+'"';return e&&(a+=' title="'+ne(e)+'"'),a+=">"+i+"</a>",a}image({href:t,title:e,text:r,tokens:n}){n&&(r=this.parser.parseInline(hs(n),this.parser.textRenderer));let s=Ji(t);if(s===null)return ne(r);t=s;let i=`<img src="${ne(t)}" alt="${ne(r)}"`;return e&&(i+=` title="${ne(e)}"`),i+=">",i}text(t){return"tokens"in t&&t.tokens?this.parser.parseInline(t.tokens):"escaped"in t&&t.escaped?t.text:ne(t.text)}},Cs=class{parser;strong({text:t,tokens:e}){return e?this.parser.parseInline(e,this):t}em({text:t,tokens:e}){return e?this.parser.parseInline(e,this):t}codespan({text:t}){return t}del({text:t,tokens:e}){return e?this.parser.parseInline(e,this):t}html({text:t}){return t}text({text:t}){return t}link({text:t,tokens:e}){return e?this.parser.parseInline(e,this):t}image({text:t,tokens:e}){return e?this.parser.parseInline(e,this):t}br(){return`
`}checkbox({raw:t}){return t}},ls=new WeakSet;function go(t,e,r){let n=(r||Pe).renderer,s=n?.parser,i=n?.options,o=new me(r);if(!n)return e?o.parseInline(t):o.parse(t);ls.add(o);try{return e?o.parseInline(t):o.parse(t)}finally{ls.delete(o),s&&i&&ls.has(s)&&(n.parser=s,n.options=i)}}var me=class{options;renderer;textRenderer;constructor(t){this.options=t||Pe,this.options.renderer=this.options.renderer||new dn,this.renderer=this.options.renderer,this.renderer.options=this.options,this.renderer.parser=this,this.textRenderer=new Cs,this.textRenderer.parser=this}static parse(t,e){return go(t,!1,e)}static parseInline(t,e){return go(t,!0,e)}parse(t){this.renderer.parser=this;let e=this.options.extensions?.renderers,r="";for(let n=0;n<t.length;n++){let s=t[n];if(e&&Object.hasOwn(e,s.type)&&e[s.type]){let o=s,a=e[o.type].call({parser:this},o);if(a!==!1||!["space","hr","heading","code","table","blockquote","list","checkbox","html","def","paragraph","text"].includes(o.type)){r+=a===!1?"":a??"";continue}}let i=s;switch(i.type){case"space":{r+=this.renderer.space(i);break}case"hr":{r+=this.renderer.hr(i);break}case"heading":{r+=this.renderer.heading(i);break}case"code":{r+=this.renderer.code(i);break}case"table":{r+=this.renderer.table(i);break}case"blockquote":{r+=this.renderer.blockquote(i);break}case"list":{r+=this.renderer.list(i);break}case"checkbox":{r+=this.renderer.checkbox(i);break}case"html":{r+=this.renderer.html(i);break}case"def":{r+=this.renderer.def(i);break}case"paragraph":{r+=this.renderer.paragraph(i);break}case"text":{r+=this.renderer.text(i);break}default:{let o='Token with "'+i.type+'" type was not found.';if(this.options.silent)return console.error(o),"";throw new Error(o)}}}return r}parseInline(t,e=this.renderer){e.parser=this;let r=this.options.extensions?.renderers,n="";for(let s=0;s<t.length;s++){let i=t[s];if(r&&Object.hasOwn(r,i.type)&&r[i.type]){let a=r[i.type].call({parser:this},i);if(a!==!1||!["escape","html","link","image","checkbox","strong","em","codespan","br","del","text"].includes(i.type)){n+=a===!1?"":a??"";continue}}let o=i;switch(o.type){case"escape":{n+=e.text(o);break}case"html":{n+=e.html(o);break}case"link":{n+=e.link(o);break}case"image":{n+=e.image(o);break}case"checkbox":{n+=e.checkbox(o);break}case"strong":{n+=e.strong(o);break}case"em":{n+=e.em(o);break}case"codespan":{n+=e.codespan(o);break}case"br":{n+=e.br(o);break}case"del":{n+=e.del(o);break}case"text":{n+=e.text(o);break}default:{let a='Token with "'+o.type+'" type was not found.';if(this.options.silent)return console.error(a),"";throw new Error(a)}}}return n}},it=class{options;block;constructor(t){this.options=t||Pe}static passThroughHooks=new Set(["preprocess","postprocess","processAllTokens","emStrongMask"]);static passThroughHooksRespectAsync=new Set(["preprocess","postprocess","processAllTokens"]);preprocess(t){return t}postprocess(t){return t}processAllTokens(t){return t}emStrongMask(t){return t}provideLexer(t=this.block){return t?G.lex:G.lexInline}provideParser(t=this.block){return t?me.parse:me.parseInline}},wd=new Set(["options","parser"]),vd=new Set(["options","rules","lexer"]),yd=new Set(["options","block"]);function ze(t,e){if(Array.isArray(e))for(let r=0;r<e.length;r++)t.push(e[r]);else t.push(e)}var kd=class{#e=0;defaults=fs();options=this.setOptions;parse=this.#t(!0);parseInline=this.#t(!1);Parser=me;Renderer=dn;TextRenderer=Cs;Lexer=G;Tokenizer=Y;Hooks=it;constructor(...t){this.use(...t)}walkTokens(t,e){return this.walkTokensWithExtensions(t,e,this.defaults.extensions)}walkTokensWithExtensions(t,e,r){let n=[];for(let s of t)switch(ze(n,e.call(this,s)),s.type){case"table":{let i=s;for(let o of i.header)ze(n,this.walkTokensWithExtensions(o.tokens,e,r));for(let o of i.rows)for(let a of o)ze(n,this.walkTokensWithExtensions(a.tokens,e,r));break}case"list":{let i=s;ze(n,this.walkTokensWithExtensions(i.items,e,r));break}default:{let i=s,o=r?.childTokens&&Object.hasOwn(r.childTokens,i.type)?r.childTokens[i.type]:void 0;o?o.forEach(a=>{if(i[a]){let l=i[a].flat(1/0);ze(n,this.walkTokensWithExtensions(l,e,r))}}):i.tokens&&ze(n,this.walkTokensWithExtensions(i.tokens,e,r))}}return n}use(...t){return t.forEach(e=>{let r={...e};if(r.async=this.defaults.async||r.async||!1,e.extensions){let n=this.defaults.extensions||{renderers:Object.create(null),childTokens:Object.create(null)};e.extensions.forEach(s=>{if(!s.name)throw new Error("extension name required");if("renderer"in s&&s.renderer){let i=s.renderer,o=n.renderers[s.name];o?n.renderers[s.name]=function(...a){let l=i.apply(this,a);return l===!1&&(l=o.apply(this,a)),l}:n.renderers[s.name]=i}if("tokenizer"in s&&s.tokenizer){if(!s.level||s.level!=="block"&&s.level!=="inline")throw new Error("extension level must be 'block' or 'inline'");let i=n[s.level];i?i.unshift(s.tokenizer):n[s.level]=[s.tokenizer],s.start&&(s.level==="block"?n.startBlock?n.startBlock.push(s.start):n.startBlock=[s.start]:s.level==="inline"&&(n.startInline?n.startInline.push(s.start):n.startInline=[s.start]))}"childTokens"in s&&s.childTokens&&(n.childTokens[s.name]=s.childTokens)}),r.extensions=n}else"extensions"in r&&delete r.extensions;if(e.renderer){let n=this.defaults.renderer||new dn(this.defaults);for(let s in e.renderer){if(!(s in n)||s in Object.prototype)throw new Error(`renderer '${s}' does not exist`);if(wd.has(s))continue;let i=s,o=e.renderer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let c=o.apply(n,l);return c===!1&&(c=a.apply(n,l)),c===!1?"":c??""}}r.renderer=n}else"renderer"in r&&delete r.renderer;if(e.tokenizer){let n=this.defaults.tokenizer||new Y(this.defaults);for(let s in e.tokenizer){if(!(s in n)||s in Object.prototype)throw new Error(`tokenizer '${s}' does not exist`);if(vd.has(s))continue;let i=s,o=e.tokenizer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let c=o.apply(n,l);return c===!1&&(c=a.apply(n,l)),c}}r.tokenizer=n}else"tokenizer"in r&&delete r.tokenizer;if(e.hooks){let n=this.defaults.hooks||new it;for(let s in e.hooks){if(!(s in n)||s in Object.prototype)throw new Error(`hook '${s}' does not exist`);if(yd.has(s))continue;let i=s,o=e.hooks[i];if(o===void 0)continue;let a=n[i];if(it.passThroughHooks.has(s)){let l=it.passThroughHooksRespectAsync.has(s);n[i]=function(c){let u=(this&&typeof this=="object"?"options"in this&&this.options?this:"lexer"in this?this.lexer?.options?.hooks:void 0:void 0)??n;if(l&&u.options.async)return(async()=>{let g=await o.call(u,c);return a.call(u,g)})();let d=o.call(u,c);return a.call(u,d)}}else n[i]=function(...l){let c=this&&typeof this=="object"&&this.options?this:n;if(c.options.async)return(async()=>{let d=await o.apply(c,l);return d===!1&&(d=await a.apply(c,l)),d})();let u=o.apply(c,l);return u===!1&&(u=a.apply(c,l)),u}}r.hooks=n}else"hooks"in r&&delete r.hooks;if(e.walkTokens){let n=this.defaults.walkTokens,s=e.walkTokens;r.walkTokens=function(i){let o=[];return ze(o,s.call(this,i)),n&&ze(o,n.call(this,i)),o}}else"walkTokens"in r&&delete r.walkTokens;this.defaults={...this.defaults,...r}}),this}setOptions(t){return this.defaults={...this.defaults,...t},this}lexer(t,e){return G.lex(t,e??this.defaults)}parser(t,e){return me.parse(t,e??this.defaults)}#t(t){return(e,r)=>{let n={...r},s={...this.defaults,...n},i=this.#r(!!s.silent,!!s.async);if(this.defaults.async===!0&&n.async===!1)return i(new Error("marked(): The async option was set to true by an extension. Remove async: false from the parse options object to return a Promise."));if(typeof e>"u"||e===null)return i(new Error("marked(): input parameter is undefined or null"));if(typeof e!="string")return i(new Error("marked(): input parameter is of type "+Object.prototype.toString.call(e)+", string expected"));if(s.hooks&&((s.async||this.#e||s.hooks!==this.defaults.hooks)&&Object.getPrototypeOf(s.hooks)===it.prototype&&(s.hooks=Object.assign(Object.create(it.prototype),s.hooks)),s.hooks.options=s,s.hooks.block=t),s.async)return(async()=>{let a=s.hooks?await s.hooks.preprocess(e):e,l=await(s.hooks?await s.hooks.provideLexer(t):t?G.lex:G.lexInline)(a,s),c=s.hooks?await s.hooks.processAllTokens(l):l;s.walkTokens&&await Promise.all(this.walkTokensWithExtensions(c,s.walkTokens,s.extensions));let u=await(s.hooks?await s.hooks.provideParser(t):t?me.parse:me.parseInline)(c,s);return s.hooks?await s.hooks.postprocess(u):u})().catch(i);let o=s.hooks;try{o&&(this.#e++,e=o.preprocess(e));let a=(s.hooks?s.hooks.provideLexer(t):t?G.lex:G.lexInline)(e,s);s.hooks&&(a=s.hooks.processAllTokens(a)),s.walkTokens&&this.walkTokensWithExtensions(a,s.walkTokens,s.extensions);let l=(s.hooks?s.hooks.provideParser(t):t?me.parse:me.parseInline)(a,s);return s.hooks&&(l=s.hooks.postprocess(l)),l}catch(a){return i(a)}finally{o&&this.#e--}}}#r(t,e){return r=>{let n=r instanceof Error?r:new Error(String(r)),s=n.message+`
Please report this to https://github.com/markedjs/marked.`;if(t){let i="<p>An error occurred:</p><pre>"+ne(s,!0)+"</pre>";return e?Promise.resolve(i):i}try{n.message=s}catch{}if(e)return Promise.reject(n);throw n}}},at=new kd;function M(t,e){return at.parse(t,e)}function $d(t,e){return at.parseInline(t,e)}M.options=M.setOptions=function(t){return at.setOptions(t),M.defaults=at.defaults,mo(M.defaults),M};M.getDefaults=fs;M.defaults=Pe;function Sd(...t){return at.use(...t),M.defaults=at.defaults,mo(M.defaults),M}M.use=Sd;M.walkTokens=function(t,e){return at.walkTokens(t,e)};M.parseInline=$d;M.Parser=me;M.parser=me.parse;M.Renderer=dn;M.TextRenderer=Cs;M.Lexer=G;M.lexer=G.lex;M.Tokenizer=Y;M.Hooks=it;M.parse=M;var Hh=M.options,Bh=M.setOptions,Fh=M.walkTokens,Wh=M.parseInline;var Vh=me.parse,Jh=G.lex;var Ad=new Map(Object.entries({amp:"&",lt:"<",gt:">",quot:'"',apos:"'",nbsp:"\xA0",mdash:"\u2014",ndash:"\u2013"})),Td=/^[-+−]?[$€£]?[-+−]?[\d.,\s]*\d ?[%kKM]?$/;function Ko(t,e){try{return h`<div class="markdown">${Zo(new G({gfm:!0}).lex(t),e)}</div>`}catch{return h`<div class="plain">${t}</div>`}}function Zo(t,e,r=0){if(r>40)return t.map(s=>s.raw);let n=s=>Zo(s,e,r+1);return t.map(s=>{switch(s.type){case"space":case"def":return m;case"paragraph":return h`<p dir="auto">${n(s.tokens)}</p>`;case"heading":return h`<h2 dir="auto" data-depth=${s.depth}>${n(s.tokens)}</h2>`;case"blockquote":return h`<blockquote>${n(s.tokens)}</blockquote>`;case"list":{let i=s.items.map(o=>h`<li>${n(o.tokens)}</li>`);return s.ordered?h`<ol start=${s.start}>
              ${i}
            </ol>`:h`<ul>
              ${i}
            </ul>`}case"checkbox":{let i=s.checked?e.checked:e.unchecked;return h`<input
          type="checkbox"
          disabled
          .checked=${s.checked}
          aria-label=${i}
        /> `}case"code":return h`<pre
          tabindex="0"
          role="group"
          aria-label=${s.lang||e.code}
        ><code>${s.text}</code></pre>`;case"table":return _d(s,n,e);case"hr":return h`<hr />`;case"br":return h`<br />`;case"strong":return h`<strong>${n(s.tokens)}</strong>`;case"em":return h`<em>${n(s.tokens)}</em>`;case"del":return h`<del>${n(s.tokens)}</del>`;case"codespan":return h`<code>${s.text}</code>`;case"link":return Jo(s.href,n(s.tokens));case"image":return Jo(s.href,P(e.image,{text:s.text||s.href}));case"text":return s.tokens?n(s.tokens):Go(s.text);case"escape":return s.text;case"html":return/^<br\s*\/?>$/i.test(s.raw)?h`<br />`:s.block?h`<p class="plain">${s.raw.trimEnd()}</p>`:s.raw;default:return s.raw}})}function _d(t,e,r){let n=t.align.map((i,o)=>i??(t.rows.every(a=>Td.test(a[o]?.text??""))?"right":"left")),s=i=>i.map(o=>e(o.tokens));return Rs(s(t.header),t.rows.map(s),n,r)}function Rs(t,e,r,n){let s=i=>i.map((o,a)=>h`<td data-align=${r[a]}>${o}</td>`);return h`<div class="grid" tabindex="0" role="group" aria-label=${n.table}>
    <table>
      <thead>
        <tr>
          ${t.map((i,o)=>h`<th scope="col" data-align=${r[o]}>${i}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${e.map(i=>h`<tr>
              ${s(i)}
            </tr>`)}
      </tbody>
    </table>
  </div>`}function Jo(t,e){if(!/^(https?:\/\/|mailto:)/i.test(t))return e;let r=Go(t);return h`<a href=${r} title=${r} target="_blank" rel="noopener noreferrer"
    >${e}</a
  >`}function Go(t){return t.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi,(e,r,n)=>r?String.fromCodePoint(+`0${r}`||65533):Ad.get(n)??e)}var fn=L`
  .markdown,
  .plain {
    min-width: 0;
    overflow-wrap: anywhere;
  }
  .plain {
    white-space: pre-wrap;
  }
  .markdown :is(p, ul, ol, blockquote, pre, .grid, hr) {
    margin: 0.7em 0;
  }
  .markdown h2 {
    margin: 1.2em 0 0.4em;
    font-size: 1em;
    font-weight: 600;
    line-height: 1.3;
  }
  .markdown h2[data-depth="1"] {
    font-size: 1.3em;
  }
  .markdown h2[data-depth="2"] {
    font-size: 1.15em;
  }
  .markdown.markdown > :first-child {
    margin-top: 0;
  }
  .markdown.markdown > :last-child {
    margin-bottom: 0;
  }
  .markdown :is(ul, ol) {
    padding-inline-start: 1.4em;
  }
  .markdown li > :is(ul, ol) {
    margin: 0;
  }
  li::marker {
    color: var(--_muted);
  }
  strong {
    font-weight: 600;
  }
  a {
    color: var(--_accent);
    text-underline-offset: 2px;
  }
  hr {
    border: 0;
    border-top: 1px solid var(--_border);
  }
  blockquote {
    padding-inline-start: 12px;
    border-inline-start: 2px solid var(--_border-strong);
    color: var(--_muted);
  }
  code {
    padding: 0.1em 0.35em;
    border-radius: 4px;
    background: var(--_hover);
    font: 0.88em var(--_mono);
  }
  pre {
    margin: 0;
    padding: 10px 12px;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_subtle);
    font: 12.5px / 1.55 var(--_mono);
  }
  pre code {
    padding: 0;
    background: none;
    font: inherit;
  }
  .grid {
    max-width: 100%;
    overflow: auto;
    border: 1px solid var(--_border);
    border-radius: 8px;
    background: var(--_surface);
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 13px;
    line-height: 1.45;
    font-variant-numeric: tabular-nums;
  }
  th,
  td {
    padding: 6px 12px;
    text-align: start;
    vertical-align: top;
    overflow-wrap: normal;
  }
  th {
    position: sticky;
    top: 0;
    background: var(--_subtle);
    color: var(--_muted);
    font-size: 12px;
    font-weight: 500;
  }
  td {
    border-top: 1px solid var(--_border);
  }
  [data-align="right"] {
    text-align: end;
    white-space: nowrap;
  }
  [data-align="center"] {
    text-align: center;
  }
`;var Ed="button, a, label, input, textarea, select, summary, .drawing",Cd="label, textarea, input, .drawing, [aria-expanded], [data-does=previous], [data-does=next]";function gn(t){let e=t.composedPath().filter(r=>r instanceof Element);return{control:e.filter(r=>r.matches(Ed)).at(-1),ours:e.some(r=>r.localName.startsWith("cuecard-"))}}function Yo(t,e){return!t?.ours&&!e.ours?!1:t?.control!==e.control?!0:e.control!==void 0&&!e.control.matches(Cd)}function ea(t){t.preventDefault(),t.stopImmediatePropagation()}var Qo,Xo;function ta(t){t.detail>1?Yo(Qo,gn(t))&&ea(t):t.type==="mousedown"&&(Qo=gn(t))}function Rd(t){t.key==="Enter"&&(t.repeat?Yo(Xo,gn(t))&&ea(t):Xo=gn(t))}addEventListener("mousedown",ta,!0);addEventListener("click",ta,!0);addEventListener("keydown",Rd,!0);var mn="ask_user",ra=new WeakMap;function ir(t){let e=ra.get(t);if(e?.revision!==t.revision){let r=t.children.map(ir);e={revision:t.revision,invocations:[...t.invocations,...r.flatMap(n=>n.invocations)],asked:[...t.tools.filter(n=>n.interrupt||n.approval||n.name===mn),...r.flatMap(n=>n.asked)],failed:[...t.children.filter(n=>n.status==="failed"),...r.flatMap(n=>n.failed)]},ra.set(t,e)}return e}function lt(t,e){let{asked:r,invocations:n}=ir(t);return e.interrupts.filter(s=>r.some(i=>i.interrupt===s)||n.some(i=>i.id===s.subagentRunId))}function Ps(t,e){if(!e.interrupts.length)return[];let r="invocations"in t?lt(t,e):e.interrupts,n=new Set([...t.tools.map(s=>s.interrupt),...t.children.flatMap(s=>lt(s,e))]);return r.filter(s=>!n.has(s))}function Os(t,e){let r=t.tools.findLast(i=>i.status==="running"&&!i.card);if(r)return r.progress||r.label;let n=t.children.findLast(i=>i.status==="running");if(n)return`${n.title} \u203A ${Os(n,e).split(" \u203A ").at(-1)}`;let s=t.parts.at(-1);return!s||s.kind==="call"||s.done?e.working:s.kind==="reasoning"?e.thinking:e.writing}var or=(t,e)=>{let r=t._$AN;if(r===void 0)return!1;for(let n of r)n._$AO?.(e,!1),or(n,e);return!0},xn=t=>{let e,r;do{if((e=t._$AM)===void 0)break;r=e._$AN,r.delete(t),t=e}while(r?.size===0)},na=t=>{for(let e;e=t._$AM;t=e){let r=e._$AN;if(r===void 0)e._$AN=r=new Set;else if(r.has(t))break;r.add(t),Id(e)}};function Pd(t){this._$AN!==void 0?(xn(this),this._$AM=t,na(this)):this._$AM=t}function Od(t,e=!1,r=0){let n=this._$AH,s=this._$AN;if(s!==void 0&&s.size!==0)if(e)if(Array.isArray(n))for(let i=r;i<n.length;i++)or(n[i],!1),xn(n[i]);else n!=null&&(or(n,!1),xn(n));else or(this,t)}var Id=t=>{t.type==ue.CHILD&&(t._$AP??=Od,t._$AQ??=Pd)},Pt=class extends oe{constructor(){super(...arguments),this._$AN=void 0}_$AT(e,r,n){super._$AT(e,r,n),na(this),this.isConnected=e._$AU}_$AO(e,r=!0){e!==this.isConnected&&(this.isConnected=e,e?this.reconnected?.():this.disconnected?.()),r&&(or(this,e),xn(this))}setValue(e){if(Er(this._$Ct))this._$Ct._$AI(e,this);else{let r=[...this._$Ct._$AH];r[this._$Ci]=e,this._$Ct._$AI(r,this,0)}}disconnected(){}reconnected(){}};var Is=class extends Pt{render(e,r,n){return e.set(r,()=>this.setValue(n())),n()}},Md=re(Is),bn=class{#e=new WeakMap;#t;place(e,r){return Md(this.#e,e,r)}changes(e,r){let n=this.#t;this.#t={turn:e,revision:e.revision,version:r};let i=n?.turn===e&&n.version===r?e.changedSince(n.revision):null;return i||(this.#e=new WeakMap),i}apply(e){for(let r of e)this.#e.get(r)?.(),r instanceof Ne&&r.card&&this.#e.get(r.card)?.()}};function vn(t,e){return t&&e&&Object.hasOwn(t,e)?t[e]:void 0}var wn=class{constructor(){this.drawn=new WeakMap}of(e,r,n,s){let i=this.drawn.get(e);return i?.by!==r&&(i={by:r,node:Ld(r,n(),s)},this.drawn.set(e,i)),i.node}};function Ld(t,e,r){try{let n=t(e,r);if(n instanceof DocumentFragment){let s=document.createElement("div");return s.append(n),s}return n instanceof Node||typeof n=="string"?n:null}catch(n){return console.warn(`cuecard: the renderer for "${r.name}" threw.`,n),null}}var yn=class{constructor(e,r){this.turn=e;this.redraw=r;this.strings=nt;this.renderers={};this.version=0;this.sending=!1;this.drawings=new wn;this.places=new bn;this.withdrawn=new WeakMap;this.toggles=new Map;this.unfolded=new Set;this.shown=new Map;this.answers=new Map}isOpen(e){let r=this.toggles.get(e.id);return r?r.open||lt(e,this.turn).some(({id:n})=>!r.seen.includes(n)):e.status!=="completed"}toggle(e){let r=e.at(-1),n=!this.isOpen(r);n&&this.hold(e),this.toggles.set(r.id,{open:n,seen:lt(r,this.turn).map(({id:s})=>s)}),this.changed()}isUnfolded(e){return this.unfolded.has(e)}toggleRow(e,r){this.unfolded.delete(e)||(this.unfolded.add(e),this.hold(r)),this.changed()}hold(e){for(let r of e)this.toggles.set(r.id,{open:!0,seen:[]})}pages(e){return this.shown.get(e)??1}showMore(e){this.shown.set(e,this.pages(e)*4),this.changed()}answerFor(e){return this.answers.get(e)}standingAnswers(){let e=new Map([...this.answers.values()].map(r=>[r.interrupt,r.entry]));return this.turn.interrupts.flatMap(r=>e.get(r)??[])}answer(e,r,n){this.answers.set(e,{interrupt:r,entry:n}),this.changed()}withdraw(e){let r=this.answers.get(e);r&&this.withdrawn.set(r.interrupt,r.entry),this.answers.delete(e),this.changed()}changed(){this.version++,this.redraw()}};var sa=L`
  :host {
    position: relative;
    container-type: inline-size;
  }
  .turn,
  .body,
  .panel,
  .outcomes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .turn {
    gap: 10px;
    outline: 0;
  }
  .turn > .text {
    padding: 4px 0;
  }
  .card,
  .row,
  .note,
  .failure {
    font-size: 13.5px;
    line-height: 1.55;
  }
  b {
    font-weight: 600;
  }

  .card[data-status="running"],
  [data-mark="running"] {
    --tone: var(--_accent);
  }
  .card[data-status="completed"] {
    --tone: var(--_success);
  }
  .card[data-status="suspended"],
  [data-mark="suspended"] {
    --tone: var(--_warning);
  }
  .card[data-status="failed"],
  [data-mark="failed"] {
    --tone: var(--_danger);
  }
  .card[data-status="stopped"],
  :where(.row) {
    --tone: var(--_muted);
  }

  .card[data-depth="1"] {
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_surface);
    box-shadow: 0 1px 2px rgb(0 0 0 / 0.04);
  }
  .card[data-depth="1"][data-status="stopped"] {
    border-style: dashed;
    border-color: var(--_border-strong);
  }
  .card[data-depth="1"][data-status="failed"] {
    border-color: color-mix(in srgb, var(--tone) 35%, var(--_surface));
  }
  .head,
  .row > .line {
    position: relative;
    margin: 0 -6px;
    padding: 4px 6px;
    border-radius: 6px;
  }
  [data-depth="1"] > .head {
    margin: 0;
    padding: 10px 14px;
    border-radius: calc(var(--_radius) - 1px);
  }
  [data-depth="1"] > .head:not(:last-child) {
    border-end-start-radius: 0;
    border-end-end-radius: 0;
  }
  @media (hover: hover) {
    :is(.head, .row > .line):hover {
      background: var(--_subtle);
    }
  }

  .line {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 22px;
  }
  .line > .icon {
    color: var(--tone);
  }
  .line > [data-icon="chevron"] {
    width: 14px;
    height: 14px;
    color: var(--_muted);
    opacity: 0.7;
    transition: rotate 0.15s;
  }
  .line:has(> [aria-expanded="true"]) > [data-icon="chevron"] {
    rotate: 90deg;
  }
  @media (hover: hover) {
    .row > .line:not(:hover, :focus-within) > [aria-expanded="false"] ~ [data-icon="chevron"] {
      opacity: 0;
    }
  }
  .toggle {
    min-width: 0;
    outline: 0;
    overflow-wrap: anywhere;
  }
  .toggle::after {
    content: "";
    position: absolute;
    inset: 0;
    z-index: 1;
    border-radius: 6px;
  }
  .toggle:focus-visible::after {
    outline: 2px solid var(--_accent);
    outline-offset: -2px;
  }
  .head .toggle {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 8px;
  }
  .row .toggle {
    flex: 0 0 auto;
    max-width: 62%;
  }
  .title {
    font-weight: 600;
  }
  [data-depth="1"] > .head .title {
    font-size: 14px;
  }
  .badge {
    padding: 0 7px;
    border-radius: 99px;
    background: color-mix(in srgb, var(--tone) 10%, var(--_surface));
    color: var(--tone);
    font-size: 11.5px;
    font-weight: 500;
    line-height: 19px;
    white-space: nowrap;
  }
  .figures,
  .totals {
    display: flex;
    align-items: center;
    gap: 0 12px;
    color: var(--_muted);
    font-size: 12px;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  .figures .elapsed {
    min-width: 42px;
    text-align: end;
  }
  .tokens[title] {
    z-index: 2;
    position: relative;
  }
  .totals {
    flex-wrap: wrap;
  }
  .totals:not(:has(*)) {
    display: none;
  }
  .state {
    display: flex;
    align-items: center;
    gap: 8px;
    font-size: 13px;
  }
  .preview,
  .subline {
    overflow: hidden;
    color: var(--_muted);
    font-size: 13px;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .preview {
    flex: 1 1 0;
    min-width: 0;
  }
  :is(.call, .typed) .preview {
    font: 12px / 20px var(--_mono);
  }
  .subline {
    margin-inline: 24px 22px;
  }
  .doing {
    color: var(--_accent);
  }

  .body {
    gap: 1px;
    margin: 0 0 4px 7.5px;
    padding-inline-start: 15.5px;
    border-inline-start: 1px solid var(--_border);
  }
  [data-depth="1"] > .body {
    margin: 0;
    padding: 8px 14px 10px;
    border: 0;
    border-top: 1px solid var(--_border);
  }
  .body > .text {
    padding: 4px 0;
  }
  [data-depth="1"] > .body > .text {
    padding-inline-start: 24px;
  }
  .details {
    margin: 2px 0 8px;
    padding-inline-start: 24px;
  }
  .reasoning .details {
    color: var(--_muted);
  }
  .under {
    margin-block: 0 6px;
    margin-inline-start: 24px;
  }
  cuecard-request.under {
    margin-top: 2px;
  }
  .turn > .under {
    margin-block: -4px 0;
  }
  .sent {
    display: flex;
    align-items: start;
    gap: 12px;
  }
  .sent .more {
    flex: none;
    min-height: 0;
    margin: 0;
  }
  .panel {
    gap: 12px;
    padding: 10px 12px;
    border-radius: 8px;
    background: var(--_subtle);
  }
  .panel .grid,
  .panel .value {
    max-width: 100%;
  }
  .panel .grid {
    max-height: 320px;
  }
  .caption {
    color: var(--_muted);
    font-size: 12px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  .section > .caption {
    margin-bottom: 4px;
  }
  .drawing {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .note {
    display: flex;
    align-items: start;
    gap: 8px;
    color: var(--_muted);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .note > .icon {
    margin-top: 2px;
  }
  .note b {
    margin-inline-end: 4px;
    color: var(--_text);
    font-weight: 500;
  }
  .body > .note {
    padding: 4px 0;
  }
  [data-decision^="approved"] > .icon {
    color: var(--_success);
  }
  [data-decision="failed"] > .icon {
    color: var(--_danger);
  }
  .outcomes {
    gap: 4px;
    margin-bottom: 4px;
    padding-inline-start: 24px;
  }
  [data-depth="1"] > .outcomes {
    margin: 0;
    padding: 8px 14px;
    border-top: 1px solid var(--_border);
  }
  .failure {
    color: var(--_danger);
    font-size: 13px;
    overflow-wrap: anywhere;
  }
  .failure b {
    display: block;
    color: inherit;
    font-weight: 600;
  }
  .failure code {
    background: none;
  }
  .box {
    margin: 4px 0;
    padding: 8px 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--_danger) 7%, var(--_surface));
  }

  @container (max-width: 480px) {
    .body {
      padding-inline-start: 8px;
    }
    [data-depth="1"] > :is(.head, .body, .outcomes) {
      padding-inline: 10px;
    }
    [data-depth="1"] > .body > .text,
    .details {
      padding-inline-start: 0;
    }
    .under:is(cuecard-request, .drawing) {
      margin-inline-start: 0;
    }
    th,
    td {
      padding-inline: 8px;
    }
    .count {
      display: none;
    }
    .figures .elapsed {
      min-width: 0;
    }
    .head .line:has(.tokens) {
      flex-wrap: wrap;
      row-gap: 0;
    }
    .head .line:has(.tokens) .figures {
      order: 1;
      width: 100%;
      padding-inline-start: 24px;
    }
  }
  @media (pointer: coarse) {
    .line {
      min-height: 28px;
    }
  }
`;function ia(t,e,r=!1){let n=Math.floor(t/1e3);if(n<1&&!r)return P(e.milliseconds,{ms:Math.round(t)});if(n<60)return P(e.seconds,{s:n<10&&!r?(t/1e3).toFixed(1):n});let s=Math.floor(n/60);return s<60?P(e.minutes,{m:s,s:n%60}):P(e.hours,{h:Math.floor(s/60),m:s%60})}var Ms=class extends Pt{constructor(){super(...arguments);this.read=()=>""}render(r,n){return this.read=()=>ia(Math.max(0,Date.now()-r),n,!0),this.isConnected&&this.reconnected(),this.read()}reconnected(){this.timer??=setInterval(()=>this.setValue(this.read()),1e3)}disconnected(){clearInterval(this.timer),this.timer=void 0}},Nd=re(Ms);function Ot(t,e,r,n){return typeof t!="number"?m:r?h`<span class="elapsed">${Nd(t,n)}</span>`:typeof e!="number"?m:h`<span class="elapsed">${ia(Math.max(0,e-t),n)}</span>`}function Ls({usage:t,cost:e},r){let{inputTokens:n,outputTokens:s,totalTokens:i}=t??{},o=n!=null&&s!=null,a=i??(o?n+s:null),l=o?P(r.tokensInOut,{input:n.toLocaleString(),output:s.toLocaleString()}):m;return[a==null?m:h`<span class="tokens" title=${l}
          >${P(r.tokens,{count:a.toLocaleString()})}</span
        >`,typeof e=="number"?h`<span class="cost">${jd(e)}</span>`:m]}function jd(t){return t>0&&t<1e-4?"<$0.0001":`$${t.toFixed(t<1?4:2)}`}function Q(t){return typeof t=="object"&&t!==null&&!Array.isArray(t)&&!Or(t)}function Se(t,e=xt){try{return e(t)}catch{return t}}function ar(t){let e=[],r={end:0,closers:""},n=!1;for(let a=0;a<t.length&&e.length<100;a++){let l=t[a];n?l==="\\"?a++:l==='"'&&(n=!1):l==='"'?n=!0:l==="}"||l==="]"?e.shift():l===","?r={end:a,closers:e.join("")}:(l==="{"||l==="[")&&(e.unshift(l==="{"?"}":"]"),r={end:a+1,closers:e.join("")})}let s=(n?'"':"")+e.join(""),i=t.slice(0,Math.max(0,t.lastIndexOf("\\"))),o=[t+s,i+s,t.slice(0,r.end)+r.closers];return(!n||t.length-i.length>5)&&o.splice(1,1),o.map(a=>Se(a)).find(a=>typeof a=="object")??t}function F(t,e){if(typeof t=="string")return t;try{return JSON.stringify(t,null,e)??""}catch{return"\u2026"}}function lr(t){return t.preventDefault(),t.currentTarget}function kn(t,e){t.setCustomValidity(e),t.reportValidity()}function $n(t){let e=t.currentTarget;for(let r of e.querySelectorAll("input, textarea"))r.setCustomValidity("")}function oa(t,e){return h`<label
    >${t}<textarea
      class="field"
      rows="1"
      spellcheck="false"
      .value=${F(e,2)}
    ></textarea>
  </label>`}function aa(t,e,r){let n=t.querySelectorAll("textarea"),s=[];for(let[i,[o,a]]of Object.entries(e).entries()){let l=n[i];try{let c=l.value===F(a,2).replace(/\r\n?/g,`
`);s.push([o,c?a:typeof a=="string"?l.value:xt(l.value)])}catch{return void kn(l,r.invalidJson)}}return Object.fromEntries(s)}function la(t,e,r){let n=Dd(t,e);return h`<form @submit=${i=>{let o=lr(i),a=new FormData(o),l=n.map((u,d)=>a.getAll(`q${d}`).map(String).filter(g=>g.trim())),c=l.findIndex(u=>!u.length);if(c>=0)return kn(o.querySelector(`[name=q${c}]`),e.answerNeeded);r({answers:l.map((u,d)=>n[d].multiple?u:u[0])})}} @input=${$n}>
    ${n.map((i,o)=>Ud(i,`q${o}`,e))}
    <div class="actions">
      <button class="button primary">${e.submitAnswer}</button>
      <button type="button" class="button quiet" @click=${()=>r()}>${e.skip}</button>
    </div>
  </form>`}function Dd({metadata:t,message:e},r){let n=Q(t)&&t.questions,s=Array.isArray(n)?n.filter(Q):[];return s.length?s:[{question:e??r.question}]}function Ud(t,e,r){let n=Array.isArray(t.options)?t.options:[],s=n.length?r.otherAnswer:r.yourAnswer,i=t.multiple?"checkbox":"radio";return h`<fieldset @input=${t.multiple?m:qd}>
    <legend>${t.question}</legend>
    ${n.map(o=>h`<label class="option"><input type=${i} name=${e} value=${o} />${o}</label>`)}
    ${t.free_text||!n.length?h`<input
            class="field"
            name=${e}
            aria-label=${s}
            placeholder=${s}
            autocomplete="off"
          />`:m}
  </fieldset>`}function qd(t){for(let e of t.currentTarget.querySelectorAll("input"))e!==t.target&&(e.type==="radio"?e.checked=!1:e.value="")}var ca=L`
  .request,
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
  }
  .request {
    padding: 12px 14px 14px;
    border-radius: 8px;
    font-size: 13.5px;
    border: 1px solid color-mix(in srgb, var(--_warning) 32%, var(--_surface));
    background: light-dark(
      color-mix(in srgb, #ffb224 7%, var(--_surface)),
      color-mix(in srgb, var(--_warning) 5%, var(--_surface))
    );
  }
  .heading {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    color: var(--_warning);
    font-size: 12.5px;
    font-weight: 600;
  }
  .deadline {
    margin-inline-start: auto;
    color: var(--_muted);
    font-weight: 400;
  }
  .subject,
  legend {
    margin: -4px 0 0;
    padding: 0;
    font-size: 14px;
    font-weight: 600;
    overflow-wrap: anywhere;
  }
  .retry {
    margin: 0;
    color: var(--_danger);
  }
  .proposed {
    padding: 8px 12px;
    border: 1px solid var(--_border);
    border-radius: 7px;
    background: var(--_surface);
  }
  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    margin-top: 2px;
  }
  label {
    display: grid;
    gap: 4px;
    color: var(--_muted);
    font-size: 12.5px;
  }
  .field {
    color: var(--_text);
    font-size: 13.5px;
  }
  textarea.field {
    max-height: 16em;
    font-family: var(--_mono);
    field-sizing: content;
    resize: vertical;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    min-width: 0;
    margin: 0 0 4px;
    padding: 0;
    border: 0;
  }
  legend {
    margin: 0 0 6px;
    white-space: pre-wrap;
  }
  .option {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 34px;
    padding: 4px 12px 4px 10px;
    border: 1px solid var(--_border-strong);
    border-radius: 7px;
    background: var(--_surface);
    color: var(--_text);
    font-size: 13.5px;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  .option:has(:checked) {
    border-color: var(--_accent);
  }
  .option input {
    flex: none;
    margin: 0;
    accent-color: var(--_accent);
  }
  @media (pointer: coarse) {
    .field {
      font-size: 16px;
    }
  }
`;var zd=4e3,Hd=50,Ns=30,ua=500;function ct(t,e,r){if(It(t))return da(t,e,r);let n=Q(t)?Object.entries(t):[];return!n.length||n.length>Ns?js(t,e,r):h`<dl class="fields">
    ${n.map(([s,i])=>h`<dt>${s.slice(0,ua)}</dt>
          <dd>
            ${(It(i)?da:js)(i,`${e}/${s}`,r)}
          </dd>`)}
  </dl>`}function It(t){return Array.isArray(t)&&t.length>0&&t.every(Q)}function da(t,e,r){let n=t.slice(0,Hd*r.pages(e)),s=[...new Set(n.flatMap(Object.keys))],i=n.map(c=>s.slice(0,Ns).map(u=>Bd(c,u)));if(!(s.length&&s.length<=Ns)||i.flat().some(c=>c.length>ua))return js(t,e,r);let a=s.map(c=>n.every(u=>u[c]==null||typeof u[c]=="number"||Or(u[c]))?"right":"left"),l=pa(t.length-n.length,r.strings.moreRows,e,r);return h`${Rs(s,i,a,r.strings)}${l}`}function Bd(t,e){return Object.hasOwn(t,e)?F(t[e]):""}function js(t,e,r){let n=F(t),s=n.length>100?F(t,2):n;return Ds(s,e,r,i=>h`<div class="value">${i}</div>`)}function Ds(t,e,r,n,s=zd){let i=t.slice(0,s*r.pages(e));return h`${n(i)}${pa(t.length-i.length,r.strings.moreText,e,r)}`}function pa(t,e,r,n){if(!t)return m;let s=P(e,{count:t.toLocaleString()});return h`<button class="more" @click=${()=>n.showMore(r)}>${s}</button>`}var Sn=L`
  .fields {
    display: grid;
    grid-template-columns: fit-content(30%) minmax(0, 1fr);
    gap: 4px 16px;
    align-items: baseline;
    margin: 0;
  }
  dt {
    color: var(--_muted);
    font-size: 12.5px;
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0;
  }
  .value {
    font: 12.5px / 1.6 var(--_mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .more {
    justify-self: start;
    min-height: 24px;
    margin-top: 4px;
    color: var(--_accent);
    font-size: 12.5px;
    font-weight: 500;
  }
`;var Us=class extends V{constructor(){super(...arguments);this.shown=new Map}static{this.properties={interrupt:{},label:{},args:{},strings:{},refused:{},withdrawn:{},mode:{state:!0}}}pages(r){return this.shown.get(r)??1}showMore(r){this.shown.set(r,this.pages(r)*4),this.requestUpdate()}get details(){return Q(this.interrupt.metadata)?this.interrupt.metadata:{}}get proposed(){let{args:r}=this.details;return r==null||F(r)===F(Se(F(this.args),JSON.parse))?this.args:r}get draft(){let r=(this.refused??this.withdrawn)?.payload;return Q(r)&&Q(r.editedArgs)?r.editedArgs:void 0}willUpdate(){!this.hasUpdated&&this.draft&&this.details.editable&&(this.mode="edit")}render(){let r=this.interrupt.reason==="input_required",n=r?this.strings.question:this.strings.approvalNeeded,s=new Date(F(this.details.expiresAt??this.interrupt.expiresAt)),i=s.getTime()&&s.toLocaleString([],{dateStyle:"medium",timeStyle:"short"});return h`<div
      class="request"
      role="group"
      aria-label=${this.label?`${n}: ${this.label}`:n}
      @keydown=${this.onKey}
    >
      <div class="heading">
        ${U(r?"question":"shield")}${n}
        ${i?h`<span class="deadline">${P(this.strings.expiresAt,{time:i})}</span>`:m}
      </div>
      ${this.refused?h`<p class="retry" role="alert">${this.strings.notAccepted}</p>`:m}
      ${r?la(this.interrupt,this.strings,o=>this.send(o)):this.approvalForm()}
    </div>`}approvalForm(){let{strings:r,proposed:n}=this,s=Q(n)?Object.entries(n):[],i=this.details.label??this.interrupt.message,o=i&&i!==this.label?h`<p class="subject">${i}</p>`:m,a=h`<button type="button" class="button quiet" @click=${()=>this.enter("ask")}>
      ${r.back}
    </button>`;if(this.mode==="edit")return h`${o}
        <form @submit=${this.approveEdited} @input=${$n}>
          ${Object.entries(this.draft??n).map(([u,d])=>oa(u,d))}
          <div class="actions">
            <button class="button primary">${r.approveEdited}</button>${a}
          </div>
        </form>`;let l=this.mode==="deny"?h`<form @submit=${this.deny}>
            <label
              >${r.denyReason}<input class="field" name="reason" autocomplete="off"
            /></label>
            <div class="actions">
              <button class="button primary">${r.deny}</button>${a}
            </div>
          </form>`:h`<div class="actions">
            <button class="button primary" @click=${()=>this.send({approved:!0})}>
              ${r.approve}
            </button>
            <button class="button" data-enters="deny" @click=${()=>this.enter("deny")}>
              ${r.deny}
            </button>
            ${this.details.editable&&s.length?h`<button
                    class="button quiet"
                    data-enters="edit"
                    @click=${()=>this.enter("edit")}
                  >
                    ${r.editArguments}
                  </button>`:m}
          </div>`,c=n==null||Q(n)&&!s.length;return h`${o}${c?m:h`<div class="proposed">${ct(n,"",this)}</div>`}${l}`}async enter(r){let n=this.mode;this.mode=r,await this.updateComplete,this.renderRoot.querySelector(r==="ask"?`[data-enters=${n}]`:".field")?.focus()}onKey(r){r.key!=="Escape"||(this.mode??"ask")==="ask"||(r.stopPropagation(),this.enter("ask"))}deny(r){let n=lr(r).querySelector("input").value.trim();this.send(n?{approved:!1,reason:n}:{approved:!1})}approveEdited(r){let n=aa(lr(r),this.proposed,this.strings);n&&this.send({approved:!0,editedArgs:n})}send(r){let n=this.interrupt.id,s=r?{interruptId:n,status:"resolved",payload:r}:{interruptId:n,status:"cancelled"};this.dispatchEvent(new CustomEvent("cuecard-answer",{detail:s,bubbles:!0,composed:!0,cancelable:!0}))}static{this.styles=[ge,fn,Sn,ca]}};customElements.define("cuecard-request",Us);var Mt=200,Fd=3e4;function cr({key:t,kind:e,mark:r,label:n,preview:s,aside:i,details:o},a,l){let c=l.isUnfolded(t);return h`<div class="row ${e}" data-mark=${r}>
    <div class="line">
      ${U(r)}
      <button class="toggle" aria-expanded=${c} @click=${()=>l.toggleRow(t,a)}>
        ${n}
      </button>
      <span class="preview">${c?m:s?.slice(0,Mt)}</span>
      <span class="figures">${i}</span>${U("chevron")}
    </div>
    ${c?h`<div class="details">${o()}</div>`:m}
  </div>`}function dr(t,e,r){return Ds(t,e,r,n=>Ko(n,r.strings),Fd)}function ha(t,e,r){let n=`${t.kind}:${t.id}`,{text:s}=t;if(!s.trim())return m;if(t.kind==="notice")return h`<div class="note notice">${U("info")}<span>${s}</span></div>`;if(t.kind==="text"&&!t.outputSchema)return h`<div class="text">${dr(s,n,r)}</div>`;let i=!t.done&&(e.at(-1)??r.turn).status==="running";if(t.kind==="text"){let l=()=>ct(t.done?Se(s):ar(s),n,r);if(!e.length)return h`<div class="panel">${l()}</div>`;let c=()=>h`<div class="panel">${l()}</div>`,u=ma(s);return cr({key:n,kind:"typed",mark:i?"running":"braces",label:r.strings.toolResult,preview:u,details:c},e,r)}let o=i?r.strings.thinking:r.strings.reasoning,a=i?s.slice(-Mt).trim().split(/(?<=[.!?])\s+/).at(-1):An(s);return cr({key:n,kind:"reasoning",mark:"reasoning",label:o,preview:a,details:()=>dr(s,n,r)},e,r)}function fa(t,e,r){let{strings:n}=r,s=["denied","skipped","expired"].includes(t.approval?.decision??""),i=t.status==="failed"&&!s,o=t.status==="completed"?Se(t.result??"",JSON.parse):null,a=It(o)&&P(o.length>1?n.rows:n.oneRow,{count:o.length.toLocaleString()}),l=t.status==="suspended"&&!t.interrupt?n.waiting:n[t.status],c={key:`call:${t.id}`,kind:"call",mark:s?"denied":t.status==="completed"?"check":t.status,label:t.label,preview:t.interrupt?"":t.status==="running"&&t.progress||(t.name===mn?Wd:ma)(qs(t)),aside:h`${s?m:h`<span class="sr-only">${l}</span>`}${a?h`<span class="count">${a}</span>`:m}
    ${s?m:Ot(t.startedAt,t.endedAt,t.status==="running",n)}`,details:()=>Vd(t,r)},u=t.status==="completed"&&vn(r.renderers.tools,t.name),d=u&&r.drawings.of(t,u,()=>o,{name:t.name,args:Se(qs(t)||"{}",JSON.parse)});return h`${cr(c,e,r)}
  ${i&&t.result?h`<div class="under failure">${t.result.slice(0,Mt*2)}</div>`:m}
  ${zs(t,r)}${d?h`<div class="under drawing">${d}</div>`:m}`}function qs(t){let e=ga(t.approval);return e?F(e):t.written}function ga(t){return Q(t)?t.editedArgs:void 0}function ma(t){let e=ar(t.slice(0,Mt*2));return Q(e)?Object.values(e).map(Tn).join(", "):F(e)}function Wd(t){let e=ar(t.slice(0,Mt*5)),r=Q(e)&&e.questions;return It(r)?r.map(({question:n})=>F(n)).join(" "):""}function An(t){return t.trimStart().slice(0,Mt).split(`
`)[0]}function Tn(t){return Array.isArray(t)?t.map(Tn).join(", "):F(t)}function Vd(t,e){let{strings:r}=e,n=qs(t),s=(i,o)=>h`<div class="section">
      <div class="caption">${i}</div>
      ${ct(o,`${i}:${t.id}`,e)}
    </div>`;return h`<div class="panel">
    ${n&&n!=="{}"?s(r.toolArguments,ar(n)):m}
    ${t.result?s(t.status==="failed"?r.toolError:r.toolResult,Se(t.result)):m}
    <div class="caption">${r.toolName} <code>${t.name}</code></div>
  </div>`}function zs(t,e){if(t.interrupt)return _n(t.interrupt,e,t);let r=t.status==="running"&&e.answerFor(t.id),n=Hs(t)??(r&&ba(r.entry));return n?h`<div class="under">${En(n,e)}</div>`:m}function _n(t,e,r){let n=r?.id??t.id,s=e.answerFor(n);if(s?.interrupt===t){let a=h`<button class="more" @click=${({target:l})=>{let c={detail:{interruptId:t.id},bubbles:!0,composed:!0};e.withdraw(n),l.dispatchEvent(new CustomEvent("cuecard-withdraw",c))}}>
      ${e.strings.changeAnswer}
    </button>`;return h`<div class="under sent">
      ${En(ba(s.entry),e)}${e.sending?m:a}
    </div>`}let i=h`<cuecard-request
    class="under"
    .interrupt=${t}
    .label=${r?.card?void 0:r?.label}
    .args=${r&&Se(r.written||"{}")}
    .strings=${e.strings}
    .refused=${s?.entry}
    .withdrawn=${e.withdrawn.get(t)}
    @cuecard-answer=${o=>e.answer(n,t,o.detail)}
  ></cuecard-request>`;return Bt(t.id,i)}var xa={approved:"shield",approvedEdited:"shield",answered:"question",denied:"denied",skipped:"denied",expired:"denied"};function Hs(t){let{approval:e}=t,r=t.name===mn&&t.status==="completed"&&Se(t.result??"");return It(r)?{kind:"answered",detail:r.map(({answer:n})=>Tn(n)).join(" \xB7 ")}:!e||!Object.hasOwn(xa,e.decision)?null:ga(e)?{kind:"approvedEdited"}:{kind:e.decision,detail:e.reason}}function ba({status:t,payload:e}){return t==="cancelled"||!Q(e)?{kind:"skipped"}:e.answers?{kind:"answered",detail:Tn(e.answers)}:e.approved?{kind:e.editedArgs?"approvedEdited":"approved"}:{kind:"denied",detail:F(e.reason)}}function En({kind:t,detail:e},r,n){let s=[n,e].filter(Boolean).join(" \xB7 ");return h`<div class="note decision" data-decision=${t}>
    ${U(xa[t])}<span><b>${r.strings[t]}</b> ${s}</span>
  </div>`}function wa(t,e,r){let n=va(t).filter(o=>!r||o instanceof ae||o.kind!=="text"),s=[],i=(o,a)=>{let l=e.places.place(o,()=>!(o instanceof ae)&&Yd(o,t,e)||ya(o,[],e));if(!(o instanceof ae))return l;s.push(o);let u=(n[a+1]instanceof ae?[]:s.splice(0)).flatMap(d=>ir(d).invocations);return h`${l}${ye(u,d=>d.id,d=>Xd(d,e))}`};return h`<div class="turn" tabindex="-1" data-status=${t.status}>
    ${ye(n,o=>o,i)}
    ${Ps(t,t).map(o=>_n(o,e))}
    ${t.error?eu(t.error,e):m}${tu(t,e)}
  </div>`}function va(t){let e=new Set(t.children);return[...t.parts.flatMap(n=>{if(n.kind!=="call"||!n.card)return[n];let s=n.approval||n.interrupt?[n]:[];return e.delete(n.card)?[...s,n.card]:s}),...e]}function ya(t,e,r){let n=(e.at(-1)??r.turn).status;return De([t,t.revision,r.version,n],()=>t instanceof ae?Jd(t,[...e,t],r):t.kind!=="call"?ha(t,e,r):t.card?zs(t,r):fa(t,e,r))}function Jd(t,e,r){let{strings:n}=r,{status:s}=t,i=r.isOpen(t),o=s==="running",a=s==="suspended"&&!lt(t,r.turn).length?n.waiting:n[s],l=o?Os(t,n):i?null:t.error?.message??t.task,c=Math.max(...t.invocations.map(u=>u.endedAt??0))||null;return h`<div
    class="card"
    role="group"
    aria-label=${t.title}
    data-status=${s}
    data-depth=${e.length}
  >
    <div class="head">
      <div class="line">
        ${U(s)}
        <button class="toggle" aria-expanded=${i} @click=${()=>r.toggle(e)}>
          <span class="title">${t.title}</span>
          <span class=${o||s==="completed"?"sr-only":"badge"}>${a}</span>
        </button>
        <span class="figures">
          ${Ls(t,n)}${Ot(t.invocations[0].startedAt,c,o,n)}
        </span>
        ${U("chevron")}
      </div>
      ${l?h`<div class=${o?"subline doing":"subline"}>${An(F(l))}</div>`:m}
    </div>
    ${i?Kd(t,e,r):Qd(t,r)}
  </div>`}function Kd(t,e,r){let{error:n,result:s}=t,i=s!=null&&s!==""&&!t.parts.some(a=>a.kind==="text"),o=`result:${t.id}`;return h`<div class="body">
    ${ye(Zd(t),a=>a,a=>"agent"in a?Gd(a,e,r):ya(a,e,r))}
    ${i?h`<div class="text">${typeof s=="string"?dr(s,o,r):ct(s,o,r)}</div>`:m}
    ${Ps(t,r.turn).map(a=>_n(a,r))}
    ${n?h`<div class="failure box">${n.message}</div>`:m}
  </div>`}function Zd(t){let e=new Map;t.parts.forEach((n,s)=>{e.set(n,s),n.kind==="call"&&n.card&&!e.has(n.card)&&e.set(n.card,s)}),t.invocations.forEach((n,s)=>e.set(n,t.joinedAt[s]));let r=n=>e.get(n)??t.parts.length;return[...t.invocations,...va(t)].sort((n,s)=>r(n)-r(s))}function Gd({id:t,task:e,title:r},n,s){if(!e)return m;let[i,o]=[`task:${t}`,F(e)],a=n.at(-1).invocations.length>1?r:s.strings.task;return cr({key:i,kind:"task",mark:"task",label:a,preview:An(o),details:()=>dr(o,i,s)},n,s)}function Qd(t,e){let{asked:r,failed:n}=ir(t),s=[...r.flatMap(i=>{let o=Hs(i);return o?[En(o,e,o.kind==="answered"?"":i.label)]:[]}),...n.map(({title:i})=>h`<div class="note" data-decision="failed">
          ${U("failed")}<span><b>${e.strings.failed}</b> ${i}</span>
        </div>`)];return s.length?h`<div class="outcomes">${s}</div>`:m}function Xd(t,e){return ka(t,t.outputSchema,t.result,e)||m}function Yd(t,e,r){if(t.kind!=="text"||!t.outputSchema||e.result==null)return null;let n=e.parts.findLast(s=>s.kind==="text");return t===n&&ka(t,t.outputSchema,e.result,r)}function ka(t,e,r,n){let s=vn(n.renderers.schemas,e),i=s&&n.drawings.of(t,s,()=>structuredClone(r),{name:e});return i&&h`<div class="drawing">${i}</div>`}function eu({message:t,code:e},r){return h`<div class="failure box note">
    ${U("failed")}<span
      ><b>${r.strings.turnFailed}</b> ${t}
      ${e?h`<code>${e}</code>`:m}</span
    >
  </div>`}function tu(t,e){let{strings:r}=e,{status:n}=t;return n==="running"?h`<div class="totals">
      <span class="state">${U("running")}${r.working}</span
      >${Ot(t.startedAt,null,!0,r)}
    </div>`:h`<div class="totals">
    ${n==="stopped"?h`<span class="state">${U("stopped")}${r.stopped}</span>`:m}
    ${Ls(t,r)}${Ot(t.startedAt,t.endedAt,!1,r)}
  </div>`}var Cn=class extends V{constructor(){super(...arguments);this.announcement="";this.changes=null}static{this.styles=[ge,fn,Sn,sa]}static{this.properties={turn:{attribute:!1,hasChanged:()=>!0},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean},sending:{type:Boolean}}}get answers(){return this.view?.standingAnswers()??[]}willUpdate(r){let{turn:n}=this;if(!n)return void(this.view=void 0);let s=this.view?.turn.id!==n.id;s&&(this.view=new yn(n,()=>this.requestUpdate()),this.statuses=void 0);let i=this.view,o=n.interrupts!==this.interrupts;(s||o||r.has("strings")||r.has("renderers"))&&(i.strings={...nt,...this.strings},i.renderers=this.renderers??{},i.version++),i.turn=n,i.sending=this.sending,(r.has("hideText")||r.has("sending"))&&i.version++,this.changes=i.places.changes(n,i.version),this.changes||this.announce(n,i.strings,o),this.interrupts=n.interrupts}announce(r,n,s){let i=this.statuses;if(this.statuses=new Map(r.children.map(a=>[a.id,a.status])),!i)return;let o=[...r.children.filter(a=>i.get(a.id)!==a.status).map(({title:a,status:l})=>P(n.announcement,{title:a,status:n[l]})),...s?r.interrupts.map(a=>a.message??n.suspended):[]];r.error?this.announcement=`${n.turnFailed}. ${r.error.message}`:o.length&&(this.announcement=o.join(". "))}update(r){let n=this.shadowRoot.activeElement,s=[];for(let a=n;a;a=a.parentElement)a.matches(".card, .turn")&&s.push(a);if(super.update(r),!n||n.isConnected)return;let i=s.find(a=>a.isConnected);(i?.matches(".card")?i.querySelector(".toggle"):i)?.focus({preventScroll:!0})}render(){return this.turn?this.changes?(this.view.places.apply(this.changes),B):h`${wa(this.turn,this.view,this.hideText)}
      <div class="sr-only" aria-live="polite">${this.announcement}</div>`:m}};customElements.define("cuecard-turn",Cn);async function $a(t){if(isSecureContext)return navigator.clipboard.writeText(t).then(()=>!0,()=>!1);let e=n=>{n.clipboardData.setData("text/plain",t),n.preventDefault()};document.addEventListener("copy",e);let r=document.execCommand("copy");return document.removeEventListener("copy",e),r}var ru=1500;function Fs({content:t},e){let[r,n]=[Me(t),Ft(t)];return h`<h2 class="sr-only">${e.youSaid}</h2>
    ${n.length?h`<div class="attachments">${n.map(s=>Zr(s,e))}</div>`:m}
    ${r?h`<div class="bubble" dir="auto">${r}</div>`:m}`}var Ws=L`
  .said {
    position: relative;
    display: flex;
    flex-direction: column;
    align-items: flex-end;
    gap: 4px;
  }
  .bubble,
  .file {
    max-width: 85%;
    padding: 8px 14px;
    border-radius: calc(var(--_radius) + 4px);
    background: var(--_hover);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  .attachments {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    align-items: end;
    gap: 6px;
    width: 85%;
  }
  .attachments img {
    max-width: min(100%, 280px);
    max-height: 200px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
  }
`,Bs=class extends V{constructor(){super(...arguments);this.revision=0;this.busy=!1;this.last=!1;this.versions=1;this.version=0;this.renderers={};this.strings=Ce;this.showVersion=()=>{};this.editing="";this.copied=""}static{this.properties={turn:{},revision:{},busy:{},last:{},versions:{},version:{},renderers:{},strings:{},editing:{state:!0},copied:{state:!0}}}render(){let{turn:r,strings:n,busy:s}=this,i=r.messages,o=i.at(-1);return h`
      ${i.map(a=>a.id===this.editing?this.editor(a):this.said(a))}
      <h2 class="sr-only">${n.teamSaid}</h2>
      <cuecard-turn
        .turn=${r}
        .renderers=${this.renderers}
        .strings=${n}
        .sending=${s&&this.last}
      ></cuecard-turn>
      <div class="actions reply ${this.last?"":"shy"}" ?hidden=${r.status==="running"}>
        ${this.last&&r.status==="failed"?h`<button
                class="button"
                ?disabled=${s}
                @click=${()=>this.conversation.retry(r)}
              >
                ${n.tryAgain}
              </button>`:m}
        ${r.text?this.copyButton(r.id,n.copyReply,r.text):m}
        ${o?K("again",n.regenerate,()=>this.conversation.redo(r,o),s):m}
      </div>
      <span class="sr-only" role="status">${this.copied?n.copied:""}</span>
    `}said(r){let{strings:n}=this;return h`<div class="said">
      ${De([r,n],()=>Fs(r,n))}
      <div class="actions">
        <span class="actions shy">
          ${this.copyButton(r.id,n.copyMessage,Me(r.content))}
          ${K("edit",n.editMessage,()=>this.edit(r.id),this.busy)}
        </span>
        ${this.versions>1&&r===this.turn.messages.at(-1)?this.switcher():m}
      </div>
    </div>`}switcher(){let{strings:r,version:n,versions:s}=this;return h`<span
      class="actions"
      role="group"
      aria-label=${P(r.version,{number:n+1,count:s})}
    >
      ${K("previous",r.previousVersion,()=>this.showVersion(n-1),n===0)}
      <span aria-hidden="true">${n+1} / ${s}</span>
      ${K("next",r.nextVersion,()=>this.showVersion(n+1),n===s-1)}
    </span>`}editor(r){return h`<form class="box" @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("textarea").value.trim(),a=Rr(o,Ft(r.content));a.length&&await this.conversation.redo(this.turn,{...r,content:a})&&(this.editing="")}} @keydown=${i=>i.key==="Escape"&&!er(i)&&this.edit("")}>
      <textarea
        class="growing"
        dir="auto"
        aria-label=${this.strings.editMessage}
        .value=${Me(r.content)}
        @keydown=${Vr}
      ></textarea>
      <button type="button" class="button quiet" @click=${()=>this.edit("")}>
        ${this.strings.cancel}
      </button>
      <button class="button primary" ?disabled=${this.busy}>${this.strings.send}</button>
    </form>`}async edit(r){this.editing=r,await this.updateComplete,this.renderRoot.querySelector(r?"textarea":"[data-does=edit]")?.focus()}copyButton(r,n,s){return K(this.copied===r?"check":"copy",n,async()=>{await $a(s)&&(this.copied=r,setTimeout(()=>this.copied="",ru))})}static{this.styles=[ge,qe,Ws,L`
      :host {
        position: relative;
      }
      .actions {
        display: flex;
        align-items: center;
        gap: 2px;
        color: var(--_muted);
        font-size: 12.5px;
        font-variant-numeric: tabular-nums;
      }
      .reply {
        margin: 4px 0 0 -6px;
      }
      .reply .button {
        margin: 4px 6px;
        color: var(--_text);
      }
      form {
        display: flex;
        flex-wrap: wrap;
        justify-content: flex-end;
        gap: 8px;
        margin-bottom: 16px;
        padding: 12px 12px 10px 16px;
      }
      @media not (pointer: coarse) {
        .shy {
          opacity: 0;
          transition: opacity 0.12s;
        }
        .said:hover .shy,
        :host(:hover) .reply,
        .shy:focus-within {
          opacity: 1;
        }
      }
    `]}};customElements.define("cuecard-exchange",Bs);var Vs=760,Sa=L`
  :host {
    height: 100%;
    min-height: 360px;
    container-type: inline-size;
    background: var(--_background);
  }
  :host([page]) {
    position: fixed;
    inset: 0;
    min-height: 0;
  }
  .frame {
    position: relative;
    display: flex;
    height: 100%;
    min-height: inherit;
    overflow: hidden;
  }
  /* New credentials may be another user's. A quick renewal shows nothing, and keeps the focus. */
  [data-user="checking"] {
    opacity: 0;
    transition: opacity 0s 0.3s;
  }
  [data-user="unconfirmed"] :is(nav, .scrim, .top, .view, .latest, .suggestions, cuecard-composer),
  [data-user="unconfirmed"] > .sr-only {
    display: none;
  }
  [data-user="unconfirmed"] .main {
    justify-content: center;
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 264px;
    border-inline-end: 1px solid var(--_border);
    background: var(--_subtle);
  }
  .top {
    display: flex;
    flex: none;
    align-items: center;
    gap: 8px;
    height: 52px;
    padding: 0 10px;
  }
  nav .button {
    flex: 1;
    justify-content: flex-start;
    padding: 0 10px;
    border-color: var(--_border);
    box-shadow: 0 1px 2px #0000000a;
  }
  cuecard-threads {
    flex: 1;
    padding: 0 10px 16px;
    overflow-y: auto;
    scrollbar-width: thin;
  }
  .main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  .main > .top {
    padding: 0 20px;
    border-bottom: 1px solid var(--_border);
  }
  .title {
    flex: 1;
    margin: 0;
    overflow: hidden;
    font-size: 13.5px;
    font-weight: 500;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .view {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    scrollbar-gutter: stable both-edges;
    scrollbar-width: thin;
  }
  .view:focus-visible {
    outline-offset: -2px;
  }
  .column {
    width: 100%;
    max-width: var(--cuecard-width, 800px);
    margin: 0 auto;
    padding: 0 24px;
  }
  .view .column {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
    padding-block: 28px 20px;
  }
  .outgoing {
    margin-bottom: 32px;
    opacity: 0.7;
  }
  .loading {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 8px;
    color: var(--_muted);
    font-size: 13px;
  }
  .dock {
    position: relative;
    flex: none;
    padding-bottom: 20px;
  }
  .latest {
    position: absolute;
    bottom: calc(100% + 10px);
    left: 50%;
    translate: -50%;
    border-radius: 99px;
    box-shadow: 0 2px 10px #0000001a;
  }
  .notice {
    display: flex;
    align-items: center;
    gap: 8px;
    min-height: 38px;
    margin-bottom: 8px;
    padding: 4px 6px 4px 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    background: var(--_subtle);
    font-size: 13px;
  }
  .notice span {
    flex: 1;
    overflow-wrap: anywhere;
  }
  .notice > .icon {
    color: var(--_warning);
  }
  .notice[role="alert"] {
    border-color: color-mix(in srgb, var(--_danger) 30%, var(--_surface));
    background: color-mix(in srgb, var(--_danger) 5%, var(--_surface));
  }
  .notice[role="alert"] > .icon {
    color: var(--_danger);
  }
  .notice .button {
    flex: none;
    min-height: 28px;
  }
  .hint {
    margin: 8px 0 -6px;
    color: var(--_muted);
    font-size: 12px;
    text-align: center;
  }
  .dropping cuecard-composer {
    border-radius: calc(var(--_radius) + 4px);
    outline: 2px dashed var(--_accent);
    outline-offset: 3px;
  }

  .empty {
    overflow-y: auto;
  }
  .empty > .top {
    border-color: transparent;
  }
  .empty .view {
    display: none;
  }
  .empty .column {
    max-width: 688px;
  }
  .welcome {
    margin-top: auto;
  }
  .welcome h1 {
    margin: 0 0 24px;
    font-size: 28px;
    font-weight: 600;
    letter-spacing: -0.025em;
    line-height: 1.25;
    text-align: center;
    overflow-wrap: anywhere;
  }
  ul.suggestions {
    display: grid;
    gap: 6px;
    margin: 0 auto auto;
    padding-bottom: 14vh;
    list-style: none;
  }
  .suggestions button {
    display: flex;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
    width: 100%;
    padding: 10px 16px;
    border-radius: var(--_radius);
    background: var(--_subtle);
    font-size: 14px;
    overflow-wrap: anywhere;
  }
  .suggestions button:hover {
    background: var(--_hover);
  }
  .suggestions .icon {
    color: var(--_accent);
  }

  .narrow,
  .scrim {
    display: none;
  }
  .unlisted .narrow {
    display: contents;
  }
  @container (max-width: ${Vs}px) {
    .narrow {
      display: contents;
    }
    nav {
      position: absolute;
      inset-block: 0;
      z-index: 3;
      display: none;
      width: min(300px, 86%);
    }
    .drawer nav {
      display: flex;
    }
    .drawer .scrim {
      position: absolute;
      inset: 0;
      z-index: 2;
      display: block;
      background: #0007;
    }
    .main > .top {
      padding: 0 10px;
    }
    .column {
      padding-inline: 14px;
    }
    .dock {
      padding-bottom: 14px;
    }
    .welcome h1 {
      font-size: 23px;
    }
  }
`;function Aa(t,e){return h`<div class="notice" role="alert">
    ${U("failed")}<span>${At(t,e)}</span>
  </div>`}function Ta(t,e){let{problem:r,offline:n,answers:s,open:i}=t,o=s.size>0&&s.size<i.length,a={count:s.size,total:i.length};return h`<div role="status">
      ${n?h`<div class="notice">${U("running")}<span>${e.reconnecting}</span></div>`:m}
      ${o?h`<div class="notice">${U("suspended")}<span>${P(e.answersHeld,a)}</span></div>`:m}
    </div>
    ${r?h`<div class="notice" role="alert">
            ${U("failed")}<span
              >${P(e[r.kind],{reason:At(r.error,e)})}</span
            >
            ${r.kind==="answersNotSent"?h`<button class="button" @click=${()=>t.resume()}>
                    ${e.tryAgain}
                  </button>`:K("close",e.dismiss,()=>t.dismiss())}
          </div>`:m}`}var Rn=class{constructor(e){this.following=!0;this.#t=0;this.#r=e}#e;#t;#r;watch(e){this.#e=e;let r=new ResizeObserver(()=>this.following?this.toEnd():this.#i());r.observe(e),r.observe(e.firstElementChild),e.addEventListener("scroll",()=>this.#i(),{passive:!0}),e.addEventListener("click",n=>this.#s(n),{capture:!0})}toEnd(){this.#n(!0),this.#e&&(this.#e.scrollTop=this.#e.scrollHeight,this.#t=this.#e.scrollTop)}hold(){this.#n(!1),requestAnimationFrame(()=>requestAnimationFrame(()=>this.#i()))}#s(e){let r=n=>n instanceof Element&&n.matches("summary, [aria-expanded]");e.composedPath().some(r)&&this.hold()}#i(){let{scrollTop:e,scrollHeight:r,clientHeight:n}=this.#e;r-e-n<=4?this.#n(!0):e<this.#t&&this.#n(!1),this.#t=e}#n(e){e!==this.following&&(this.following=e,this.#r())}};function Js(t){return new rt("sessionStorage","token",t)}function Ks(t){let e=new rt("sessionStorage","key",t),r=/^#key=([!-~]+)$/.exec(location.hash)?.[1];return r&&(e.set(r),history.replaceState(history.state,"",location.pathname+location.search)),e.get()}function _a(t,e,r){return h`<form class="notice sign-in" @submit=${s=>{s.preventDefault();let{value:i}=s.target.querySelector("input");r(i.trim().replace(/^bearer +/i,""))}}>
    <span role="alert">${t||e.tokenNeeded}</span>
    <input
      type="password"
      required
      pattern=" *[!-~][ -~]*"
      autocomplete="off"
      aria-label=${e.token}
      placeholder=${e.token}
    />
    <button class="button">${e.signIn}</button>
  </form>`}var Ea=L`
  .sign-in {
    flex-wrap: wrap;
  }
  .sign-in span {
    min-width: 12em;
  }
  .sign-in input {
    flex: 1;
    min-width: 8em;
    min-height: 28px;
    padding: 0 8px;
    border: 1px solid var(--_border-strong);
    border-radius: 6px;
    background: var(--_surface);
    color: inherit;
    font: inherit;
  }
  .sign-out {
    text-decoration: underline;
  }
`;var nu=864e5,Zs=class extends V{constructor(){super(...arguments);this.items=[];this.status="loading";this.current="";this.strings=Ce;this.open=()=>{};this.deleted=()=>{};this.error=""}static{this.properties={items:{},status:{},current:{},strings:{},acting:{state:!0},error:{state:!0}}}render(){let{strings:r,items:n,status:s}=this,i=["today","thisWeek","earlier"].map(o=>{let a=n.filter(l=>su(l)===o);return a.length?h`<h2>${r[o]}</h2>
            <ul>
              ${ye(a,l=>l.id,l=>this.row(l))}
            </ul>`:m});return h`
      ${this.error?h`<p class="error" role="alert">${this.error}</p>`:m}
      ${s==="failed"?h`<p class="error" role="alert">${At(this.threads.error,r)}</p>`:m}
      ${s==="offline"?h`<p>${r.threadsOffline}</p>`:m}
      ${s==="ready"&&!n.length?h`<p>${r.noThreads}</p>`:m}
      ${i}
      ${this.threads.cursor?h`<button class="button quiet" @click=${()=>this.attempt(this.threads.more())}>
              ${r.olderThreads}
            </button>`:m}
    `}row(r){let{strings:n}=this,{id:s,title:i,status:o}=r,a=this.acting?.id===s&&this.acting.on;if(a)return h`<li class="acting" @keydown=${this.escape}>
        ${a==="edit"?this.renaming(r):this.deleting(s)}
      </li>`;let l=o==="running"||o==="suspended"||o==="failed";return h`<li data-id=${s} class=${s===this.current?"current":""}>
      <button
        class="open"
        title=${i}
        aria-current=${s===this.current}
        @click=${()=>this.open(s)}
      >
        <span class="title" dir="auto">${i}</span>
        ${l?h`<span class=${o}>${U(o)}<span class="sr-only">${n[o]}</span></span>`:m}
      </button>
      <span class="tools">
        ${K("edit",P(n.renameThread,{title:i}),()=>this.act({id:s,on:"edit"}))}
        ${K("trash",P(n.deleteThread,{title:i}),()=>this.act({id:s,on:"trash"}))}
      </span>
    </li>`}renaming({id:r,title:n}){return h`<form @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("input").value.trim();(!o||o===n||await this.attempt(this.threads.rename(r,o)))&&this.act()}}>
      <input
        class="field first"
        aria-label=${this.strings.threadTitle}
        maxlength="256"
        value=${n}
      />
      <button class="button primary">${this.strings.rename}</button>
      <button type="button" class="button" @click=${()=>this.act()}>
        ${this.strings.cancel}
      </button>
    </form>`}deleting(r){return h`<form aria-labelledby="question" @submit=${async s=>{s.preventDefault(),await this.attempt(this.threads.delete(r))&&this.deleted(r)}}>
      <span id="question">${this.strings.confirmDelete}</span>
      <button class="button danger">${this.strings.delete}</button>
      <button type="button" class="button first" @click=${()=>this.act()}>
        ${this.strings.cancel}
      </button>
    </form>`}async act(r){let n=CSS.escape(this.acting?.id??"");[this.acting,this.error]=[r,""],await this.updateComplete;let s=this.renderRoot.querySelector(r?".first":`[data-id="${n}"] .open`);s?.focus(),s instanceof HTMLInputElement&&s.select()}escape(r){r.key!=="Escape"||er(r)||(r.stopPropagation(),this.act())}async attempt(r){return this.error=await r.then(()=>"",n=>P(this.strings.notChanged,{reason:At(n,this.strings)})),!this.error}static{this.styles=[ge,qe,L`
      :host {
        font-size: 13.5px;
      }
      h2,
      p {
        margin: 16px 10px 4px;
        color: var(--_muted);
        font-size: 12px;
        font-weight: 500;
      }
      p {
        font-size: 13px;
        font-weight: 400;
        overflow-wrap: anywhere;
      }
      .error {
        position: sticky;
        top: 0;
        z-index: 1;
        background: var(--_subtle);
        color: var(--_danger);
      }
      ul {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1px;
        margin: 0;
        padding: 0;
        list-style: none;
      }
      li {
        position: relative;
        display: flex;
        align-items: center;
        border-radius: 7px;
      }
      li:hover,
      .current {
        background: color-mix(in srgb, var(--_text) 6%, transparent);
      }
      .current {
        font-weight: 500;
      }
      .open {
        display: flex;
        flex: 1;
        align-items: center;
        gap: 8px;
        min-width: 0;
        min-height: 34px;
        padding: 0 10px;
        border-radius: 7px;
      }
      .open:focus-visible {
        outline-offset: -2px;
      }
      .title {
        flex: 1;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .open .icon {
        display: block;
        width: 14px;
        height: 14px;
      }
      .running {
        color: var(--_accent);
      }
      .suspended {
        color: var(--_warning);
      }
      .failed {
        color: var(--_danger);
      }
      .tools {
        display: flex;
        padding-inline-end: 3px;
      }
      @media not (pointer: coarse) {
        li:not(:hover, :has(:focus-visible)) .tools {
          width: 0;
          padding: 0;
          overflow: hidden;
        }
      }
      li.acting {
        padding: 8px;
        border: 1px solid var(--_border);
        background: var(--_surface);
      }
      form {
        display: grid;
        flex: 1;
        grid-template-columns: 1fr 1fr;
        gap: 8px;
        min-width: 0;
      }
      form > :first-child {
        grid-column: 1 / -1;
      }
      .button.danger {
        color: var(--_danger);
      }
      .button.quiet {
        width: 100%;
        margin-top: 8px;
      }
    `]}};function su({updatedAt:t}){let e=new Date().setHours(0,0,0,0)-Date.parse(t);return e<=0?"today":e<=6*nu?"thisWeek":"earlier"}customElements.define("cuecard-threads",Zs);var Pn=class extends V{constructor(){super(...arguments);this.url=".";this.thread="";this.threadParam="";this.page=!1;this.hideThreads=!1;this.heading="";this.suggestions=[];this.strings={};this.headers={};this.token="";this.tools=[];this.renderers={};this.#t=this.#O();this.#n="";this.#o=new Map;this.#a=Ce;this.#c=new Rn(()=>this.#g());this.#l=!1;this.#p=!1;this.#h=new Yt;this.#d=0;this.#u=!1;this.#S=document.title;this.#f=()=>this.#x&&(this.thread=ns(this.#x));this.#w=()=>{!this.page||!this.#e||(this.#e.operatorKey=Ks(this.url),this.#s.refresh())};this.#m=()=>this.#e&&void this.#t.recheck(this.#e);this.#E=r=>{this.#b(r),this.#y(!1),this.#k()};this.#j=r=>{this.#o.delete(r),r===this.thread&&this.#b("","replaceState"),this.#$("nav .button")};this.#M=async r=>{let n=this.#A;this.#n&&!this.#i.turns.length&&(this.#o.set("",n).delete(this.#n),this.#b("","replaceState"),this.#_());let s=this.#i.send(r);this.#c.toEnd(),this.requestUpdate(),!await s&&(n.putBack(r),this.#v?.requestUpdate())};this.#L=r=>{Js(this.url).set(r),this.token=r,r||this.#T(),this.#k()}}static{this.properties={url:{},thread:{},threadParam:{attribute:"thread-param"},page:{type:Boolean,reflect:!0},hideThreads:{type:Boolean,attribute:"hide-threads"},heading:{},suggestions:{type:Array},strings:{type:Object},headers:{attribute:!1},token:{attribute:!1},tools:{attribute:!1},renderers:{attribute:!1}}}#e;#t;#r;#s;#i;#n;#o;#a;#c;#l;#p;#h;#d;#u;#S;#f;#w;#m;connectedCallback(){super.connectedCallback(),addEventListener("popstate",this.#f),addEventListener("hashchange",this.#w),addEventListener("focus",this.#m),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("popstate",this.#f),removeEventListener("hashchange",this.#w),removeEventListener("focus",this.#m),this.#s?.close(),this.#i?.close(),this.#e=void 0}focus(){this.#v?.focus()}get#x(){return this.threadParam||(this.page?"thread":"")}get#R(){return this.page?this.#e.unauthorized:void 0}get#v(){return this.renderRoot.querySelector("cuecard-composer")}get#A(){return this.#o.has(this.#n)||this.#o.set(this.#n,new tr),this.#o.get(this.#n)}#g(){this.#d||=requestAnimationFrame(()=>{this.#d=0,this.requestUpdate()})}shouldUpdate(){return this.isConnected}willUpdate(r){(r.has("strings")||!this.#e)&&(this.#a={...Ce,...this.strings});let n=!this.#e||r.has("url"),s=n||r.has("token")||r.has("headers");s&&this.#t.tag&&r.has("thread")&&(this.#r=this.#n),n?(this.page&&!this.hasUpdated&&(this.token||=Js(this.url).get()),this.thread||this.#f(),this.#P()):(this.thread||"")!==this.#n&&this.#_(),s&&this.#t.notice(this.#e)}#P(){let r=this.#t;this.#s?.close(),this.#e=new Pr(this.url,{credentials:()=>this,tag:()=>r.tag,mismatch:()=>r===this.#t&&this.#T()}),this.page&&(this.#e.operatorKey=Ks(this.url)),this.#s=new Wr(this.#e,()=>this.#g()),this.#s.refresh(),this.#_(),this.#g()}#O(){return new Br({first:()=>this.#e&&this.#P(),same:()=>{this.#r=void 0,this.#i.signedIn(),this.#e&&this.#s.refresh()},other:()=>this.#T(),changed:()=>this.#g()})}#T(){this.#t.close(),this.#t=this.#O(),this.#o.clear(),this.#h=new Yt,this.thread===(this.#r??this.thread)&&this.#b("","replaceState"),this.#r=void 0,this.#i.close(),this.#e=void 0,this.requestUpdate()}firstUpdated(){this.#c.watch(this.renderRoot.querySelector(".view")),new ResizeObserver(()=>this.#l&&this.clientWidth>Vs&&this.#y(!1)).observe(this),this.page&&this.#k()}#_(){this.#i?.close(),this.#n=this.thread||"";let r={routes:this.#e,tools:()=>this.tools,changed:()=>this.#g(),stored:()=>{this.#s.remember(n.id),this.isConnected&&this.#s.refresh(),!(n!==this.#i||this.#n)&&(this.#o.set(n.id,this.#A).delete(""),this.#n=n.id,this.#b(n.id))}},n=this.#i=new Hr(r,this.#n||void 0);this.#n&&n.load(),this.#c.toEnd(),this.#I("replaceState")}#b(r,n="pushState"){r!==this.thread&&(this.thread=r,this.#I(n),this.dispatchEvent(new CustomEvent("cuecard-thread",{detail:{thread:r},bubbles:!0,composed:!0})))}#I(r){this.#x&&qi(this.#x,this.#e.stored&&this.thread||"",r)}#E;#j;#M;#L;#y(r){r!==this.#l&&(this.#l=r,this.requestUpdate(),this.#$(r?"nav .button":"[data-does=menu]"))}async#k(){matchMedia("(pointer: coarse)").matches||await this.#$("cuecard-composer")}async#$(r){await this.updateComplete,await this.#v?.updateComplete,this.renderRoot.querySelector(r)?.focus({preventScroll:!0})}#C(r){r.dataTransfer?.types.includes("Files")&&(r.preventDefault(),this.#p=r.type==="dragover",r.type==="drop"&&this.#v.attach([...r.dataTransfer.files]),this.#g())}get#N(){return this.#t.state==="unconfirmed"?"":this.#s.items.find(({id:n})=>n===this.thread)?.title??this.#i.title}updated(){this.page&&(document.title=this.#N||this.#S);let r=this.renderRoot.querySelector(".sign-in input");r&&!this.#u&&this.#$(".sign-in input"),this.#u=r!==null}render(){let[r,n]=[this.#a,this.#i],{status:s}=this.#s,i=this.#R!==void 0&&s==="failed",o=!this.hideThreads&&s!=="closed"&&!i,a=!n.turns.length&&!n.busy;return h`<div
      data-user=${this.#t.state}
      class=${Wn({frame:!0,drawer:this.#l,unlisted:!o,dropping:this.#p})}
      @dragover=${this.#C}
      @dragleave=${this.#C}
      @drop=${this.#C}
    >
      ${o?Bt(this.#t,this.#D()):m}
      <div
        class=${Wn({main:!0,empty:a})}
        role=${this.page?"main":m}
        ?inert=${o&&this.#l}
      >
        <div class="top">
          <span class="narrow"
            >${o?K("menu",r.showThreads,()=>this.#y(!0)):m}</span
          >
          ${a?m:h`<h1 class="title">${this.#N||r.newThread}</h1>
                  <span class="narrow"
                    >${K("plus",r.newThread,()=>this.#E(""))}</span
                  >`}
        </div>
        ${a?h`<div class="column welcome"><h1>${this.heading||r.heading}</h1></div>`:m}
        <div
          class="view"
          role="region"
          tabindex="0"
          aria-label=${r.conversation}
          @cuecard-answer=${l=>n.answer(l.detail)}
          @cuecard-withdraw=${l=>n.withdraw(l.detail.interruptId)}
        >
          <div class="column">${this.#U()}</div>
        </div>
        ${Bt(this.#t,this.#z())} ${a?this.#H():m}
      </div>
      <span class="sr-only" role="status">${this.#h.about(n,r)}</span>
    </div>`}#D(){let[r,n]=[this.#a,this.#s],s=()=>this.#y(!1);return h`<nav
        aria-label=${r.threads}
        @keydown=${i=>i.key==="Escape"&&s()}
      >
        <div class="top">
          <button class="button" @click=${()=>this.#E("")}>
            ${Ue("plus")}${r.newThread}
          </button>
          <span class="narrow">${K("close",r.hideThreads,s)}</span>
        </div>
        <cuecard-threads
          .threads=${n}
          .items=${n.items}
          .status=${n.status}
          .current=${this.thread}
          .strings=${r}
          .open=${this.#E}
          .deleted=${this.#j}
        ></cuecard-threads>
      </nav>
      <div class="scrim" @click=${s}></div>`}#U(){let{turns:r,branches:n,outgoing:s,phase:i}=this.#i,o=Ti(r.map(({id:l})=>l),n);return h`${ye(r,(l,c)=>`${this.#i.id} ${c}`,l=>this.#q(l,o.get(l.id)))}
    ${s?h`<div class="said outgoing">${Fs(s,this.#a)}</div>`:m}
    ${i==="loading"&&!r.length?h`<p class="loading">${U("running")}${this.#a.loading}</p>`:m}`}#q(r,n){let s=this.#i,i=o=>{this.#c.hold(),s.load(n.branches[o])};return h`<cuecard-exchange
      .conversation=${s}
      .turn=${r}
      .revision=${r.revision}
      .busy=${s.busy}
      .last=${r===s.turns.at(-1)}
      .versions=${n?.branches.length??1}
      .version=${n?.shown??0}
      .showVersion=${i}
      .renderers=${this.renderers}
      .strings=${this.#a}
    ></cuecard-exchange>`}#z(){let[r,n]=[this.#a,this.#i],{phase:s,stopping:i,open:o}=n,a=o.length?"waiting":"ready",l=s==="idle"?a:s==="loading"?s:i?"stopping":"running",c=this.#s.status==="closed"&&this.#x&&r.threadsUnlisted,u=this.#e.stored?c:r.threadsClosed,d=this.#R,{state:g,error:f}=this.#t,x=g==="unconfirmed"?Aa(f,r):Ta(n,r),y=h`<button class="sign-out" @click=${()=>this.#L("")}>
      ${r.signOut}
    </button>`;return h`<div class="column dock">
      <button
        class="button latest"
        ?hidden=${this.#c.following}
        @click=${()=>this.#c.toEnd()}
      >
        ${Ue("down")}${r.latest}
      </button>
      ${d===void 0?x:_a(d,r,this.#L)}
      <cuecard-composer
        .draft=${this.#A}
        .strings=${r}
        .mode=${l}
        .send=${this.#M}
        .stop=${()=>n.stop()}
      ></cuecard-composer>
      ${u?h`<p class="hint">${u}</p>`:m}
      ${this.page&&this.token?h`<p class="hint">${y}</p>`:m}
    </div>`}#H(){let r=n=>{this.#M(n),this.#k()};return h`<ul class="column suggestions" aria-label=${this.#a.suggestions}>
      ${(Array.isArray(this.suggestions)?this.suggestions:[]).map(n=>h`<li>
            <button @click=${()=>r(n)}>${n}${Ue("arrow")}</button>
          </li>`)}
    </ul>`}static{this.styles=[ge,qe,Ws,Sa,Ea]}};customElements.define("cuecard-chat",Pn);var On=class extends V{constructor(){super(...arguments);this.cards=new $e;this.read={count:0};this.claimed=new WeakSet;this.sending=!1}static{this.styles=L`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 24px;
      align-content: start;
    }
    :host([hidden]) {
      display: none;
    }
  `}static{this.properties={events:{attribute:!1,hasChanged:()=>!0},agent:{attribute:!1},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean}}}get turns(){return this.cards.turns}feed(r){this.cards.feed(r),r.type==="RUN_STARTED"&&(this.sending=!1),this.requestUpdate()}connectedCallback(){super.connectedCallback(),this.hasUpdated&&this.subscribe()}disconnectedCallback(){super.disconnectedCallback(),this.subscription?.unsubscribe()}willUpdate(r){if(r.has("agent")&&(r.get("agent")&&this.reset(),this.subscribe()),r.has("events")){let n=this.events??[];n[this.read.count-1]!==this.read.last&&this.reset();for(let s of n.slice(this.read.count))this.cards.feed(s);this.read={count:n.length,last:n.at(-1)}}}reset(){this.cards=new $e,this.read={count:0},this.sending=!1}subscribe(){this.subscription?.unsubscribe(),this.subscription=this.agent?.subscribe({onEvent:({event:r})=>this.feed(r)})}async onAnswer(r){let n=r.currentTarget;await new Promise(o=>setTimeout(o)),r.defaultPrevented&&this.claimed.add(r.detail);let s=this.turns.at(-1),i=n.answers.filter(o=>!this.claimed.has(o));!this.agent||this.sending||n.turn!==s||!i.length||i.length<s.interrupts.length||(this.setSending(!0),await this.agent.runAgent({resume:i}).finally(()=>this.setSending(!1)))}setSending(r){this.sending=r,this.requestUpdate()}render(){let{renderers:r,strings:n,hideText:s,sending:i}=this,o=a=>h`<cuecard-turn
        .turn=${a}
        .renderers=${r}
        .strings=${n}
        .hideText=${s}
        .sending=${i}
        @cuecard-answer=${this.onAnswer}
      ></cuecard-turn>`;return ye(this.turns,a=>a.id,a=>De([a,a.revision,r,n,s,i],()=>o(a)))}};customElements.define("cuecard-cards",On);export{ae as Card,$e as Cards,yt as Text,Ne as ToolCall,je as Turn,ji as fold};
