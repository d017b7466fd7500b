/*! cuecard, MIT licence. See THIRD-PARTY-NOTICES.txt for what it includes. */
var La=Object.defineProperty;var oi=(r,e)=>{for(var t in e)La(r,t,{get:e[t],enumerable:!0})};var yr=globalThis,kr=yr.ShadowRoot&&(yr.ShadyCSS===void 0||yr.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,qn=Symbol(),ai=new WeakMap,Dt=class{constructor(e,t,n){if(this._$cssResult$=!0,n!==qn)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(kr&&e===void 0){let n=t!==void 0&&t.length===1;n&&(e=ai.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),n&&ai.set(t,e))}return e}toString(){return this.cssText}},$r=r=>new Dt(typeof r=="string"?r:r+"",void 0,qn),L=(r,...e)=>{let t=r.length===1?r[0]:e.reduce((n,s,i)=>n+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(s)+r[i+1],r[0]);return new Dt(t,r,qn)},li=(r,e)=>{if(kr)r.adoptedStyleSheets=e.map(t=>t instanceof CSSStyleSheet?t:t.styleSheet);else for(let t of e){let n=document.createElement("style"),s=yr.litNonce;s!==void 0&&n.setAttribute("nonce",s),n.textContent=t.cssText,r.appendChild(n)}},Dn=kr?r=>r:r=>r instanceof CSSStyleSheet?(e=>{let t="";for(let n of e.cssRules)t+=n.cssText;return $r(t)})(r):r;var{is:Na,defineProperty:ja,getOwnPropertyDescriptor:qa,getOwnPropertyNames:Da,getOwnPropertySymbols:Ua,getPrototypeOf:za}=Object,Sr=globalThis,ci=Sr.trustedTypes,Ba=ci?ci.emptyScript:"",Ha=Sr.reactiveElementPolyfillSupport,Ut=(r,e)=>r,Un={toAttribute(r,e){switch(e){case Boolean:r=r?Ba:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,e){let t=r;switch(e){case Boolean:t=r!==null;break;case Number:t=r===null?null:Number(r);break;case Object:case Array:try{t=JSON.parse(r)}catch{t=null}}return t}},ui=(r,e)=>!Na(r,e),di={attribute:!0,type:String,converter:Un,reflect:!1,useDefault:!1,hasChanged:ui};Symbol.metadata??=Symbol("metadata"),Sr.litPropertyMetadata??=new WeakMap;var _e=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=di){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let n=Symbol(),s=this.getPropertyDescriptor(e,n,t);s!==void 0&&ja(this.prototype,e,s)}}static getPropertyDescriptor(e,t,n){let{get:s,set:i}=qa(this.prototype,e)??{get(){return this[t]},set(o){this[t]=o}};return{get:s,set(o){let a=s?.call(this);i?.call(this,o),this.requestUpdate(e,a,n)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??di}static _$Ei(){if(this.hasOwnProperty(Ut("elementProperties")))return;let e=za(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(Ut("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(Ut("properties"))){let t=this.properties,n=[...Da(t),...Ua(t)];for(let s of n)this.createProperty(s,t[s])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[n,s]of t)this.elementProperties.set(n,s)}this._$Eh=new Map;for(let[t,n]of this.elementProperties){let s=this._$Eu(t,n);s!==void 0&&this._$Eh.set(s,t)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let n=new Set(e.flat(1/0).reverse());for(let s of n)t.unshift(Dn(s))}else e!==void 0&&t.push(Dn(e));return t}static _$Eu(e,t){let n=t.attribute;return n===!1?void 0:typeof n=="string"?n:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let n of t.keys())this.hasOwnProperty(n)&&(e.set(n,this[n]),delete this[n]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return li(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,n){this._$AK(e,n)}_$ET(e,t){let n=this.constructor.elementProperties.get(e),s=this.constructor._$Eu(e,n);if(s!==void 0&&n.reflect===!0){let i=(n.converter?.toAttribute!==void 0?n.converter:Un).toAttribute(t,n.type);this._$Em=e,i==null?this.removeAttribute(s):this.setAttribute(s,i),this._$Em=null}}_$AK(e,t){let n=this.constructor,s=n._$Eh.get(e);if(s!==void 0&&this._$Em!==s){let i=n.getPropertyOptions(s),o=typeof i.converter=="function"?{fromAttribute:i.converter}:i.converter?.fromAttribute!==void 0?i.converter:Un;this._$Em=s;let a=o.fromAttribute(t,i.type);this[s]=a??this._$Ej?.get(s)??a,this._$Em=null}}requestUpdate(e,t,n,s=!1,i){if(e!==void 0){let o=this.constructor;if(s===!1&&(i=this[e]),n??=o.getPropertyOptions(e),!((n.hasChanged??ui)(i,t)||n.useDefault&&n.reflect&&i===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,n))))return;this.C(e,t,n)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,t,{useDefault:n,reflect:s,wrapped:i},o){n&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??t??this[e]),i!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||n||(t=void 0),this._$AL.set(e,t)),s===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(t){Promise.reject(t)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[s,i]of this._$Ep)this[s]=i;this._$Ep=void 0}let n=this.constructor.elementProperties;if(n.size>0)for(let[s,i]of n){let{wrapped:o}=i,a=this[s];o!==!0||this._$AL.has(s)||a===void 0||this.C(s,void 0,i,a)}}let e=!1,t=this._$AL;try{e=this.shouldUpdate(t),e?(this.willUpdate(t),this._$EO?.forEach(n=>n.hostUpdate?.()),this.update(t)):this._$EM()}catch(n){throw e=!1,this._$EM(),n}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(t=>t.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(t=>this._$ET(t,this[t])),this._$EM()}updated(e){}firstUpdated(e){}};_e.elementStyles=[],_e.shadowRootOptions={mode:"open"},_e[Ut("elementProperties")]=new Map,_e[Ut("finalized")]=new Map,Ha?.({ReactiveElement:_e}),(Sr.reactiveElementVersions??=[]).push("2.1.2");var Bn=globalThis,pi=r=>r,Ar=Bn.trustedTypes,hi=Ar?Ar.createPolicy("lit-html",{createHTML:r=>r}):void 0,Hn="$lit$",Ee=`lit$${Math.random().toFixed(9).slice(2)}$`,Fn="?"+Ee,Fa=`<${Fn}>`,Ze=document,Bt=()=>Ze.createComment(""),Ht=r=>r===null||typeof r!="object"&&typeof r!="function",Wn=Array.isArray,wi=r=>Wn(r)||typeof r?.[Symbol.iterator]=="function",zn=`[ 	
\f\r]`,zt=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,fi=/-->/g,gi=/>/g,Je=RegExp(`>|${zn}(?:([^\\s"'>=/]+)(${zn}*=${zn}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),mi=/'/g,xi=/"/g,vi=/^(?:script|style|textarea|title)$/i,Vn=r=>(e,...t)=>({_$litType$:r,strings:e,values:t}),h=Vn(1),gu=Vn(2),mu=Vn(3),H=Symbol.for("lit-noChange"),m=Symbol.for("lit-nothing"),bi=new WeakMap,Ke=Ze.createTreeWalker(Ze,129);function yi(r,e){if(!Wn(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return hi!==void 0?hi.createHTML(e):e}var ki=(r,e)=>{let t=r.length-1,n=[],s,i=e===2?"<svg>":e===3?"<math>":"",o=zt;for(let a=0;a<t;a++){let l=r[a],c,u,d=-1,g=0;for(;g<l.length&&(o.lastIndex=g,u=o.exec(l),u!==null);)g=o.lastIndex,o===zt?u[1]==="!--"?o=fi:u[1]!==void 0?o=gi:u[2]!==void 0?(vi.test(u[2])&&(s=RegExp("</"+u[2],"g")),o=Je):u[3]!==void 0&&(o=Je):o===Je?u[0]===">"?(o=s??zt,d=-1):u[1]===void 0?d=-2:(d=o.lastIndex-u[2].length,c=u[1],o=u[3]===void 0?Je:u[3]==='"'?xi:mi):o===xi||o===mi?o=Je:o===fi||o===gi?o=zt:(o=Je,s=void 0);let f=o===Je&&r[a+1].startsWith("/>")?" ":"";i+=o===zt?l+Fa:d>=0?(n.push(c),l.slice(0,d)+Hn+l.slice(d)+Ee+f):l+Ee+(d===-2?a:f)}return[yi(r,i+(r[t]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},Ft=class r{constructor({strings:e,_$litType$:t},n){let s;this.parts=[];let i=0,o=0,a=e.length-1,l=this.parts,[c,u]=ki(e,t);if(this.el=r.createElement(c,n),Ke.currentNode=this.el.content,t===2||t===3){let d=this.el.content.firstChild;d.replaceWith(...d.childNodes)}for(;(s=Ke.nextNode())!==null&&l.length<a;){if(s.nodeType===1){if(s.hasAttributes())for(let d of s.getAttributeNames())if(d.endsWith(Hn)){let g=u[o++],f=s.getAttribute(d).split(Ee),x=/([.?@])?(.*)/.exec(g);l.push({type:1,index:i,name:x[2],strings:f,ctor:x[1]==="."?_r:x[1]==="?"?Er:x[1]==="@"?Cr:Qe}),s.removeAttribute(d)}else d.startsWith(Ee)&&(l.push({type:6,index:i}),s.removeAttribute(d));if(vi.test(s.tagName)){let d=s.textContent.split(Ee),g=d.length-1;if(g>0){s.textContent=Ar?Ar.emptyScript:"";for(let f=0;f<g;f++)s.append(d[f],Bt()),Ke.nextNode(),l.push({type:2,index:++i});s.append(d[g],Bt())}}}else if(s.nodeType===8)if(s.data===Fn)l.push({type:2,index:i});else{let d=-1;for(;(d=s.data.indexOf(Ee,d+1))!==-1;)l.push({type:7,index:i}),d+=Ee.length-1}i++}}static createElement(e,t){let n=Ze.createElement("template");return n.innerHTML=e,n}};function Ge(r,e,t=r,n){if(e===H)return e;let s=n!==void 0?t._$Co?.[n]:t._$Cl,i=Ht(e)?void 0:e._$litDirective$;return s?.constructor!==i&&(s?._$AO?.(!1),i===void 0?s=void 0:(s=new i(r),s._$AT(r,t,n)),n!==void 0?(t._$Co??=[])[n]=s:t._$Cl=s),s!==void 0&&(e=Ge(r,s._$AS(r,e.values),s,n)),e}var Tr=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:n}=this._$AD,s=(e?.creationScope??Ze).importNode(t,!0);Ke.currentNode=s;let i=Ke.nextNode(),o=0,a=0,l=n[0];for(;l!==void 0;){if(o===l.index){let c;l.type===2?c=new mt(i,i.nextSibling,this,e):l.type===1?c=new l.ctor(i,l.name,l.strings,this,e):l.type===6&&(c=new Rr(i,this,e)),this._$AV.push(c),l=n[++a]}o!==l?.index&&(i=Ke.nextNode(),o++)}return Ke.currentNode=Ze,s}p(e){let t=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,t),t+=n.strings.length-2):n._$AI(e[t])),t++}},mt=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,n,s){this.type=2,this._$AH=m,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=n,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=Ge(this,e,t),Ht(e)?e===m||e==null||e===""?(this._$AH!==m&&this._$AR(),this._$AH=m):e!==this._$AH&&e!==H&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):wi(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==m&&Ht(this._$AH)?this._$AA.nextSibling.data=e:this.T(Ze.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:n}=e,s=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=Ft.createElement(yi(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===s)this._$AH.p(t);else{let i=new Tr(s,this),o=i.u(this.options);i.p(t),this.T(o),this._$AH=i}}_$AC(e){let t=bi.get(e.strings);return t===void 0&&bi.set(e.strings,t=new Ft(e)),t}k(e){Wn(this._$AH)||(this._$AH=[],this._$AR());let t=this._$AH,n,s=0;for(let i of e)s===t.length?t.push(n=new r(this.O(Bt()),this.O(Bt()),this,this.options)):n=t[s],n._$AI(i),s++;s<t.length&&(this._$AR(n&&n._$AB.nextSibling,s),t.length=s)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let n=pi(e).nextSibling;pi(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},Qe=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,n,s,i){this.type=1,this._$AH=m,this._$AN=void 0,this.element=e,this.name=t,this._$AM=s,this.options=i,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=m}_$AI(e,t=this,n,s){let i=this.strings,o=!1;if(i===void 0)e=Ge(this,e,t,0),o=!Ht(e)||e!==this._$AH&&e!==H,o&&(this._$AH=e);else{let a=e,l,c;for(e=i[0],l=0;l<i.length-1;l++)c=Ge(this,a[n+l],t,l),c===H&&(c=this._$AH[l]),o||=!Ht(c)||c!==this._$AH[l],c===m?e=m:e!==m&&(e+=(c??"")+i[l+1]),this._$AH[l]=c}o&&!s&&this.j(e)}j(e){e===m?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},_r=class extends Qe{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===m?void 0:e}},Er=class extends Qe{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==m)}},Cr=class extends Qe{constructor(e,t,n,s,i){super(e,t,n,s,i),this.type=5}_$AI(e,t=this){if((e=Ge(this,e,t,0)??m)===H)return;let n=this._$AH,s=e===m&&n!==m||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,i=e!==m&&(n===m||s);s&&this.element.removeEventListener(this.name,this,n),i&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},Rr=class{constructor(e,t,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){Ge(this,e)}},$i={M:Hn,P:Ee,A:Fn,C:1,L:ki,R:Tr,D:wi,V:Ge,I:mt,H:Qe,N:Er,U:Cr,B:_r,F:Rr},Wa=Bn.litHtmlPolyfillSupport;Wa?.(Ft,mt),(Bn.litHtmlVersions??=[]).push("3.3.3");var Si=(r,e,t)=>{let n=t?.renderBefore??e,s=n._$litPart$;if(s===void 0){let i=t?.renderBefore??null;n._$litPart$=s=new mt(e.insertBefore(Bt(),i),i,void 0,t??{})}return s._$AI(r),s};var Jn=globalThis,V=class extends _e{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=Si(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return H}};V._$litElement$=!0,V.finalized=!0,Jn.litElementHydrateSupport?.({LitElement:V});var Va=Jn.litElementPolyfillSupport;Va?.({LitElement:V});(Jn.litElementVersions??=[]).push("4.2.2");var ue={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},re=r=>(...e)=>({_$litDirective$:r,values:e}),oe=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,n){this._$Ct=e,this._$AM=t,this._$Ci=n}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}};var Kn=re(class extends oe{constructor(r){if(super(r),r.type!==ue.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(e=>r[e]).join(" ")+" "}update(r,[e]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(n=>n!=="")));for(let n in e)e[n]&&!this.nt?.has(n)&&this.st.add(n);return this.render(e)}let t=r.element.classList;for(let n of this.st)n in e||(t.remove(n),this.st.delete(n));for(let n in e){let s=!!e[n];s===this.st.has(n)||this.nt?.has(n)||(s?(t.add(n),this.st.add(n)):(t.remove(n),this.st.delete(n)))}return H}});var{I:Ja}=$i,Ai=r=>r;var Pr=r=>r.strings===void 0,Ti=()=>document.createComment(""),xt=(r,e,t)=>{let n=r._$AA.parentNode,s=e===void 0?r._$AB:e._$AA;if(t===void 0){let i=n.insertBefore(Ti(),s),o=n.insertBefore(Ti(),s);t=new Ja(i,o,r,r.options)}else{let i=t._$AB.nextSibling,o=t._$AM,a=o!==r;if(a){let l;t._$AQ?.(r),t._$AM=r,t._$AP!==void 0&&(l=r._$AU)!==o._$AU&&t._$AP(l)}if(i!==s||a){let l=t._$AA;for(;l!==i;){let c=Ai(l).nextSibling;Ai(n).insertBefore(l,s),l=c}}}return t},Le=(r,e,t=r)=>(r._$AI(e,t),r),Ka={},bt=(r,e=Ka)=>r._$AH=e,_i=r=>r._$AH,Ir=r=>{r._$AR(),r._$AA.remove()};var Wt=re(class extends oe{constructor(){super(...arguments),this.key=m}render(r,e){return this.key=r,e}update(r,[e,t]){return e!==this.key&&(bt(r),this.key=e),t}});var Ei=(r,e,t)=>{let n=new Map;for(let s=e;s<=t;s++)n.set(r[s],s);return n},ye=re(class extends oe{constructor(r){if(super(r),r.type!==ue.CHILD)throw Error("repeat() can only be used in text expressions")}dt(r,e,t){let n;t===void 0?t=e:e!==void 0&&(n=e);let s=[],i=[],o=0;for(let a of r)s[o]=n?n(a,o):o,i[o]=t(a,o),o++;return{values:i,keys:s}}render(r,e,t){return this.dt(r,e,t).values}update(r,[e,t,n]){let s=_i(r),{values:i,keys:o}=this.dt(e,t,n);if(!Array.isArray(s))return this.ut=o,i;let a=this.ut??=[],l=[],c,u,d=0,g=s.length-1,f=0,x=i.length-1;for(;d<=g&&f<=x;)if(s[d]===null)d++;else if(s[g]===null)g--;else if(a[d]===o[f])l[f]=Le(s[d],i[f]),d++,f++;else if(a[g]===o[x])l[x]=Le(s[g],i[x]),g--,x--;else if(a[d]===o[x])l[x]=Le(s[d],i[x]),xt(r,l[x+1],s[d]),d++,x--;else if(a[g]===o[f])l[f]=Le(s[g],i[f]),xt(r,s[d],s[g]),g--,f++;else if(c===void 0&&(c=Ei(o,f,x),u=Ei(a,d,g)),c.has(a[d]))if(c.has(a[g])){let y=u.get(o[f]),p=y!==void 0?s[y]:null;if(p===null){let w=xt(r,s[d]);Le(w,i[f]),l[f]=w}else l[f]=Le(p,i[f]),xt(r,s[d],p),s[y]=null;f++}else Ir(s[g]),g--;else Ir(s[d]),d++;for(;f<=x;){let y=xt(r,l[x+1]);Le(y,i[f]),l[f++]=y}for(;d<=g;){let y=s[d++];y!==null&&Ir(y)}return this.ut=o,bt(r,l),H}});function Ci(r,e){let t=new Map,n=e;for(let s of r){let i=new Map;for(let o of n){let a=o.forkedAt===s?o.via:s;o.updatedAt>=(i.get(a)?.updatedAt??"")&&i.set(a,o)}if(i.size>1){let o=Array.from(i.values(),a=>a.id);t.set(s,{branches:o,shown:[...i.keys()].indexOf(s)})}n=n.filter(o=>o.forkedAt!==s)}return t}function wt(r){let e=Math.min(250*2**r,4e3)*(.5+Math.random()/2);return new Promise(t=>setTimeout(t,e))}function Ce(){let r=crypto.getRandomValues(new Uint8Array(16));return Array.from(r,e=>e.toString(16).padStart(2,"0")).join("")}function Zn(r){return typeof r=="string"?[{type:"text",text:r}]:r}function Ne(r){return Zn(r).flatMap(e=>e.text??[]).join(`
`)}function Vt(r){return Zn(r).filter(e=>e.type!=="text")}function Or(r,e){return e.length?[...r?Zn(r):[],...e]:r}var Xe=class extends Error{constructor(e,t){super(t),this.status=e}},Ye=class extends Error{};function je(r,e){return r instanceof Xe&&r.status===e}function et(r){return!(r instanceof Xe)||r.status>=500||[408,429].includes(r.status)}var Mr=class{constructor(e,t){this.stored=!0;this.operatorKey="";this.base=e.replace(/(^|\/)agui\/?$/,"$1").replace(/([^/])$/,"$1/"),this.#e=t}#e;async headers(){let{headers:e,token:t}=this.#e.credentials(),n=new Headers(typeof e=="function"?await e():e);return t&&n.set("Authorization",`Bearer ${t}`),n}async userTag(){return(await(await this.#t("GET","user-tag",{anyUser:!0})).json()).tag}run(e,t,n){return this.#t("POST","agui",{body:e,after:n,signal:t})}events(e,t,n,s){let i=new URLSearchParams({branch:t});return this.#t("GET",`${Jt(e)}/events?${i}`,{after:s,signal:n})}async threads(e,t){let n=new URLSearchParams({cursor:e});for(let s of t.length?t:[""])n.append("known",s);return(await this.#t("GET",`threads?${n}`)).json()}async thread(e,t=""){return(await this.#t("GET",`${Jt(e)}?${new URLSearchParams({branch:t})}`)).json()}async cancel(e){await this.#t("POST",`${Jt(e)}/cancel`)}async rename(e,t){return(await this.#t("PATCH",Jt(e),{body:{title:t}})).json()}async delete(e){await this.#t("DELETE",Jt(e))}async probe(){await this.thread(Ce()).catch(e=>this.stored=!je(e,403))}async#t(e,t,n={}){let s=n.anyUser?"":this.#e.tag();s&&(t+=`${t.includes("?")?"&":"?"}userTag=${s}`);let i=await this.headers();this.operatorKey&&i.set("Cuecard-Operator-Key",this.operatorKey),n.body&&i.set("Content-Type","application/json"),n.after&&i.set("Last-Event-ID",n.after);let o={method:e,headers:i,body:JSON.stringify(n.body),signal:n.signal},a=await fetch(this.base+t,o).catch(d=>{throw new Ye("The server could not be reached.",{cause:d})});if(a.ok)return this.unauthorized=void 0,a;let l=(await a.json().catch(()=>null))?.detail,c=`HTTP ${a.status} ${a.statusText}`.trim(),u=typeof l=="string"?l:c;if(a.status===401){let d=/^bearer/i.test(a.headers.get("WWW-Authenticate")??"");this.unauthorized=d&&!i.has("Authorization")?"":u}throw a.status===412&&this.#e.mismatch(),new Xe(a.status,u)}};function Jt(r){return`threads/${encodeURIComponent(r)}`}var Ri=JSON;function vt(r){return/\d{16}/.test(r)?JSON.parse(r,(e,t,{source:n=""}={})=>/^-?\d+$/.test(n)&&!Number.isSafeInteger(t)?Ri.rawJSON(n):t):JSON.parse(r)}function Lr(r){return Ri.isRawJSON?.(r)??!1}var Za=45e3;async function*Nr(r){let e,t=[];for await(let n of Qa(r)){let[,s,i=""]=/^(id|data): ?(.*)$/s.exec(n)??[];if(s==="id")e=i;else if(s==="data")t.push(i);else if(!n){let o=t.length?Ga(t.join(`
`)):void 0;typeof o?.type=="string"&&(yield{id:e,event:o}),[e,t]=[void 0,[]]}}}function Ga(r){try{let e=JSON.parse(r);return e.metadata?.approval?.editedArgs?vt(r):e}catch{return}}async function*Qa(r){let e=r.body.pipeThrough(new TextDecoderStream).getReader(),t=()=>e.cancel().catch(()=>{}),n="";try{for(;;){let s=setTimeout(t,Za),{done:i,value:o}=await e.read().finally(()=>clearTimeout(s));if(i)return;let a=o.split(`
`);a[0]=n+a[0],n=a.pop();for(let l of a)yield l.endsWith("\r")?l.slice(0,-1):l}}finally{t()}}async function Pi(r,e){let t,n=!1,s;for(let i=0;!r.signal.aborted;i++,e=void 0){try{e??=Nr(await r.open(t)),r.online(!0);for await(let o of e){if(r.signal.aborted)return;let{type:a,code:l}=o.event;if(o.id&&([t,i]=[o.id,0]),n=a==="RUN_FINISHED"||a==="RUN_ERROR"&&l!=="interrupted",a==="RUN_ERROR"&&!n){o.id&&(s=o);continue}s&&r.take(s),s=void 0,r.take(o)}if(n)return}catch(o){if(!et(o))throw o}if(r.signal.aborted)return;r.online(!1),await wt(i)}}function Ii(r){return r.map(({name:e,description:t,parameters:n={type:"object",properties:{}}})=>({name:e,description:t,parameters:n}))}async function Oi(r,e,t){let n={id:Ce(),role:"tool",toolCallId:e};try{let s=await r.handler(t);return{...n,content:typeof s=="string"?s:JSON.stringify(s)??""}}catch(s){return{...n,content:"",error:s instanceof Error&&s.message||String(s)}}}var Gn={};oi(Gn,{JsonPatchError:()=>B,_areEquals:()=>Gt,applyOperation:()=>rt,applyPatch:()=>$t,applyReducer:()=>rl,deepClone:()=>el,getValueByPointer:()=>Ur,validate:()=>Li,validator:()=>zr});var Xa=(function(){var r=function(e,t){return r=Object.setPrototypeOf||{__proto__:[]}instanceof Array&&function(n,s){n.__proto__=s}||function(n,s){for(var i in s)s.hasOwnProperty(i)&&(n[i]=s[i])},r(e,t)};return function(e,t){r(e,t);function n(){this.constructor=e}e.prototype=t===null?Object.create(t):(n.prototype=t.prototype,new n)}})(),Ya=Object.prototype.hasOwnProperty;function tt(r,e){return Ya.call(r,e)}function qr(r){if(Array.isArray(r)){for(var e=new Array(r.length),t=0;t<e.length;t++)e[t]=""+t;return e}if(Object.keys)return Object.keys(r);var n=[];for(var s in r)tt(r,s)&&n.push(s);return n}function Z(r){switch(typeof r){case"object":return JSON.parse(JSON.stringify(r));case"undefined":return null;default:return r}}function Dr(r){for(var e=0,t=r.length,n;e<t;){if(n=r.charCodeAt(e),n>=48&&n<=57){e++;continue}return!1}return!0}function ke(r){return r.indexOf("/")===-1&&r.indexOf("~")===-1?r:r.replace(/~/g,"~0").replace(/\//g,"~1")}function Kt(r){return r.replace(/~1/g,"/").replace(/~0/g,"~")}function jr(r){if(r===void 0)return!0;if(r){if(Array.isArray(r)){for(var e=0,t=r.length;e<t;e++)if(jr(r[e]))return!0}else if(typeof r=="object"){for(var n=qr(r),s=n.length,i=0;i<s;i++)if(jr(r[n[i]]))return!0}}return!1}function Mi(r,e){var t=[r];for(var n in e){var s=typeof e[n]=="object"?JSON.stringify(e[n],null,2):e[n];typeof s<"u"&&t.push(n+": "+s)}return t.join(`
`)}var Zt=(function(r){Xa(e,r);function e(t,n,s,i,o){var a=this.constructor,l=r.call(this,Mi(t,{name:n,index:s,operation:i,tree:o}))||this;return l.name=n,l.index=s,l.operation=i,l.tree=o,Object.setPrototypeOf(l,a.prototype),l.message=Mi(t,{name:n,index:s,operation:i,tree:o}),l}return e})(Error);var B=Zt,el=Z;function yt(r,e,t){return t?r[e]:void 0}var kt={add:function(r,e,t){return r[e]=this.value,{newDocument:t}},remove:function(r,e,t,n){var s=yt(r,e,n);return delete r[e],{newDocument:t,removed:s}},replace:function(r,e,t,n){var s=yt(r,e,n);return r[e]=this.value,{newDocument:t,removed:s}},move:function(r,e,t,n,s){var i=Ur(t,this.path,s);i&&(i=Z(i));var o=rt(t,{op:"remove",path:this.from},!1,!0,s).removed;return rt(t,{op:"add",path:this.path,value:o},!1,!0,s),{newDocument:t,removed:i}},copy:function(r,e,t,n,s){var i=Ur(t,this.from,s);return rt(t,{op:"add",path:this.path,value:Z(i)},!1,!0,s),{newDocument:t}},test:function(r,e,t,n){return{newDocument:t,test:Gt(yt(r,e,n),this.value)}},_get:function(r,e,t,n){return this.value=yt(r,e,n),{newDocument:t}}},tl={add:function(r,e,t){return Dr(e)?r.splice(e,0,this.value):r[e]=this.value,{newDocument:t,index:e}},remove:function(r,e,t){var n=r.splice(e,1);return{newDocument:t,removed:n[0]}},replace:function(r,e,t,n){var s=yt(r,e,n);return r[e]=this.value,{newDocument:t,removed:s}},move:kt.move,copy:kt.copy,test:kt.test,_get:kt._get};function Ur(r,e,t){if(t===void 0&&(t=!0),e=="")return r;var n={op:"_get",path:e};return rt(r,n,!1,!0,t),n.value}function rt(r,e,t,n,s,i){if(t===void 0&&(t=!1),n===void 0&&(n=!0),s===void 0&&(s=!0),i===void 0&&(i=0),t&&(typeof t=="function"?t(e,0,r,e.path):zr(e,0)),e.path===""){var o={newDocument:r};if(e.op==="add")return o.newDocument=e.value,o;if(e.op==="replace")return o.newDocument=e.value,o.removed=r,o;if(e.op==="move"||e.op==="copy")return o.newDocument=Ur(r,e.from,s),e.op==="move"&&(o.removed=r),o;if(e.op==="test"){if(o.test=Gt(r,e.value),o.test===!1)throw new B("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o.newDocument=r,o}else{if(e.op==="remove")return o.removed=r,o.newDocument=null,o;if(e.op==="_get")return e.value=r,o;if(t)throw new B("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",i,e,r);return o}}else{n||(r=Z(r));var a=e.path||"",l=a.split("/"),c=r,u=1,d=l.length,g=void 0,f=void 0,x=void 0;for(typeof t=="function"?x=t:x=zr;;){if(f=l[u],f&&f.indexOf("~")!=-1&&(f=Kt(f)),s&&(f=="__proto__"||f=="prototype"&&u>0&&l[u-1]=="constructor"))throw new TypeError("JSON-Patch: modifying `__proto__` or `constructor/prototype` prop is banned for security reasons, if this was on purpose, please set `banPrototypeModifications` flag false and pass it to this function. More info in fast-json-patch README");var y=!s||c==null||tt(c,f);if(t&&g===void 0&&(!y||c[f]===void 0?g=l.slice(0,u).join("/"):u==d-1&&(g=e.path),g!==void 0&&x(e,0,r,g)),u++,Array.isArray(c)){if(f==="-")f=c.length;else{if(t&&!Dr(f))throw new B("Expected an unsigned base-10 integer value, making the new referenced value the array element with the zero-based index","OPERATION_PATH_ILLEGAL_ARRAY_INDEX",i,e,r);Dr(f)&&(f=~~f,y=y||tt(c,f))}if(u>=d){if(t&&e.op==="add"&&f>c.length)throw new B("The specified index MUST NOT be greater than the number of elements in the array","OPERATION_VALUE_OUT_OF_BOUNDS",i,e,r);var o=tl[e.op].call(e,c,f,r,y,s);if(o.test===!1)throw new B("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o}}else if(u>=d){var o=kt[e.op].call(e,c,f,r,y,s);if(o.test===!1)throw new B("Test operation failed","TEST_OPERATION_FAILED",i,e,r);return o}if(!y&&!t&&c!=null&&f in Object(c))throw new TypeError('JSON-Patch: the path goes through "'+f+'", which is inherited, not part of the document. To read or patch through it on purpose, set `banPrototypeModifications` or `banPrototypeAccess` to false. More info in fast-json-patch README');if(c=yt(c,f,y),t&&u<d&&(!c||typeof c!="object"))throw new B("Cannot perform operation at the desired path","OPERATION_PATH_UNRESOLVABLE",i,e,r)}}}function $t(r,e,t,n,s){if(n===void 0&&(n=!0),s===void 0&&(s=!0),t&&!Array.isArray(e))throw new B("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");n||(r=Z(r));for(var i=new Array(e.length),o=0,a=e.length;o<a;o++)i[o]=rt(r,e[o],t,!0,s,o),r=i[o].newDocument;return i.newDocument=r,i}function rl(r,e,t){var n=rt(r,e);if(n.test===!1)throw new B("Test operation failed","TEST_OPERATION_FAILED",t,e,r);return n.newDocument}function zr(r,e,t,n){if(typeof r!="object"||r===null||Array.isArray(r))throw new B("Operation is not an object","OPERATION_NOT_AN_OBJECT",e,r,t);if(kt[r.op]){if(typeof r.path!="string")throw new B("Operation `path` property is not a string","OPERATION_PATH_INVALID",e,r,t);if(r.path.indexOf("/")!==0&&r.path.length>0)throw new B('Operation `path` property must start with "/"',"OPERATION_PATH_INVALID",e,r,t);if((r.op==="move"||r.op==="copy")&&typeof r.from!="string")throw new B("Operation `from` property is not present (applicable in `move` and `copy` operations)","OPERATION_FROM_REQUIRED",e,r,t);if((r.op==="add"||r.op==="replace"||r.op==="test")&&r.value===void 0)throw new B("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_REQUIRED",e,r,t);if((r.op==="add"||r.op==="replace"||r.op==="test")&&jr(r.value))throw new B("Operation `value` property is not present (applicable in `add`, `replace` and `test` operations)","OPERATION_VALUE_CANNOT_CONTAIN_UNDEFINED",e,r,t);if(t){if(r.op=="add"){var s=r.path.split("/").length,i=n.split("/").length;if(s!==i+1&&s!==i)throw new B("Cannot perform an `add` operation at the desired path","OPERATION_PATH_CANNOT_ADD",e,r,t)}else if(r.op==="replace"||r.op==="remove"||r.op==="_get"){if(r.path!==n)throw new B("Cannot perform the operation at a path that does not exist","OPERATION_PATH_UNRESOLVABLE",e,r,t)}else if(r.op==="move"||r.op==="copy"){var o={op:"_get",path:r.from,value:void 0},a=Li([o],t);if(a&&a.name==="OPERATION_PATH_UNRESOLVABLE")throw new B("Cannot perform the operation from a path that does not exist","OPERATION_FROM_UNRESOLVABLE",e,r,t)}}}else throw new B("Operation `op` property is not one of operations defined in RFC-6902","OPERATION_OP_INVALID",e,r,t)}function Li(r,e,t){try{if(!Array.isArray(r))throw new B("Patch sequence must be an array","SEQUENCE_NOT_AN_ARRAY");if(e)$t(Z(e),Z(r),t||!0);else{t=t||zr;for(var n=0;n<r.length;n++)t(r[n],n,e,void 0)}}catch(s){if(s instanceof B)return s;throw s}}function Gt(r,e){if(r===e)return!0;if(r&&e&&typeof r=="object"&&typeof e=="object"){var t=Array.isArray(r),n=Array.isArray(e),s,i,o;if(t&&n){if(i=r.length,i!=e.length)return!1;for(s=i;s--!==0;)if(!Gt(r[s],e[s]))return!1;return!0}if(t!=n)return!1;var a=Object.keys(r);if(i=a.length,i!==Object.keys(e).length)return!1;for(s=i;s--!==0;)if(!e.hasOwnProperty(a[s]))return!1;for(s=i;s--!==0;)if(o=a[s],!Gt(r[o],e[o]))return!1;return!0}return r!==r&&e!==e}var es={};oi(es,{compare:()=>dl,generate:()=>Qn,observe:()=>cl,unobserve:()=>ll});var Xn=new WeakMap,nl=(function(){function r(e){this.observers=new Map,this.obj=e}return r})(),sl=(function(){function r(e,t){this.callback=e,this.observer=t}return r})();function il(r){return Xn.get(r)}function ol(r,e){return r.observers.get(e)}function al(r,e){r.observers.delete(e.callback)}function ll(r,e){e.unobserve()}function cl(r,e){var t=[],n,s=il(r);if(!s)s=new nl(r),Xn.set(r,s);else{var i=ol(s,e);n=i&&i.observer}if(n)return n;if(n={},s.value=Z(r),e){n.callback=e,n.next=null;var o=function(){Qn(n)},a=function(){clearTimeout(n.next),n.next=setTimeout(o)};typeof window<"u"&&(window.addEventListener("mouseup",a),window.addEventListener("keyup",a),window.addEventListener("mousedown",a),window.addEventListener("keydown",a),window.addEventListener("change",a))}return n.patches=t,n.object=r,n.unobserve=function(){Qn(n),clearTimeout(n.next),al(s,n),typeof window<"u"&&(window.removeEventListener("mouseup",a),window.removeEventListener("keyup",a),window.removeEventListener("mousedown",a),window.removeEventListener("keydown",a),window.removeEventListener("change",a))},s.observers.set(e,new sl(e,n)),n}function Qn(r,e){e===void 0&&(e=!1);var t=Xn.get(r.object);Yn(t.value,r.object,r.patches,"",e),r.patches.length&&$t(t.value,r.patches);var n=r.patches;return n.length>0&&(r.patches=[],r.callback&&r.callback(n)),n}function Yn(r,e,t,n,s){if(e!==r){typeof e.toJSON=="function"&&(e=e.toJSON());for(var i=qr(e),o=qr(r),a=!1,l=!1,c=o.length-1;c>=0;c--){var u=o[c],d=r[u];if(tt(e,u)&&!(e[u]===void 0&&d!==void 0&&Array.isArray(e)===!1)){var g=e[u];typeof d=="object"&&d!=null&&typeof g=="object"&&g!=null&&Array.isArray(d)===Array.isArray(g)?Yn(d,g,t,n+"/"+ke(u),s):d!==g&&(a=!0,s&&t.push({op:"test",path:n+"/"+ke(u),value:Z(d)}),t.push({op:"replace",path:n+"/"+ke(u),value:Z(g)}))}else Array.isArray(r)===Array.isArray(e)?(s&&t.push({op:"test",path:n+"/"+ke(u),value:Z(d)}),t.push({op:"remove",path:n+"/"+ke(u)}),l=!0):(s&&t.push({op:"test",path:n,value:r}),t.push({op:"replace",path:n,value:e}),a=!0)}if(!(!l&&i.length==o.length))for(var c=0;c<i.length;c++){var u=i[c];!tt(r,u)&&e[u]!==void 0&&t.push({op:"add",path:n+"/"+ke(u),value:Z(e[u])})}}}function dl(r,e,t){t===void 0&&(t=!1);var n=[];return Yn(r,e,n,"",t),n}var xp=Object.assign({},Gn,es,{JsonPatchError:Zt,deepClone:Z,escapePathComponent:ke,unescapePathComponent:Kt});var Qt=class{constructor(e,t=[]){this.runId=e;this.events=t}#e=0;repeats(e){let t=JSON.stringify(e);return this.events[this.#e]===t?(this.#e+=1,!0):(this.#e=this.events.push(t),!1)}};function er(r){return{decision:r.decision??"",interruptId:r.interruptId??null,callId:r.toolCallId??null,subagentRunId:r.subagentRunId??null,by:r.by??null,at:r.at??null,reason:r.reason??null,editedArgs:r.editedArgs??null,answers:r.answers??null,remember:!!r.remember,remembered:!!r.remembered}}var Ni=0,Xt=class{constructor(e){this.revision=++Ni;this.#e=e,e?.touch()}#e;touch(e){this.revision=++Ni,this.#e?.touch(this)}reshape(){this.touch(),this.#e?.reshape()}},nt=class extends Xt{constructor(t,n,s){super(t);this.kind=n;this.id=s;this.text="";this.outputSchema=null;this.done=!1}},Re=class extends nt{constructor(){super(...arguments);this.to=null;this.toTitle=null;this.status="sent";this.readBy=[]}},qe=class extends Xt{constructor(t,n,s,i){super(t);this.id=n;this.name=s;this.label=i;this.kind="call";this.written="";this.status="running";this.result=null;this.approval=null;this.decision=null;this.progress=null;this.interrupt=null;this.card=null;this.startedAt=null;this.endedAt=null}get arguments(){try{return JSON.parse(this.written||"{}")}catch{return null}}},Yt=class extends Xt{constructor(){super(...arguments);this.parts=[];this.children=[];this.usage=null;this.cost=null;this.requests=[];this.#e=!1}#e;get needsYou(){return this.requests.some(t=>!t.metadata?.approvers)}get text(){return this.#t("text").filter(Boolean).join(`

`)}get reasoning(){return this.#t("reasoning").filter(Boolean).join(`

`)}get notices(){return this.#t("notice")}get tools(){return this.parts.filter(t=>t.kind==="call")}get activity(){let t=this.parts.findLast(n=>n.kind==="call"&&n.status==="running"&&!n.interrupt);return t?t.progress||t.label:null}spend(t,n){for(let s of t){let i=o=>{let a=this.usage?this.usage[o]:0;return a===null||s[o]==null?null:a+s[o]};this.usage={inputTokens:i("inputTokens"),outputTokens:i("outputTokens"),totalTokens:i("totalTokens")}}t.length&&n===null?(this.#e=!0,this.cost=null):n!==null&&!this.#e&&(this.cost=(this.cost??0)+n),this.touch()}#t(t){return this.parts.filter(n=>n.kind===t).map(n=>n.text)}},ae=class extends Yt{constructor(t,n,s){super(t);this.id=n;this.group=s;this.invocations=[];this.joinedAt=[];this.lastEnded=null}get current(){return this.invocations.findLast(t=>t.status==="running")??this.invocations.findLast(t=>t.status==="suspended")??this.lastEnded??this.invocations.at(-1)}get title(){return this.current.title}get task(){return this.current.task}get result(){return this.current.result}get controls(){return st(this.status)?this.current.controls:[]}get agents(){return this.#e().map(t=>t.agent)}get status(){if(st(this.current.status))return this.current.status;let t=this.#e().map(n=>n.status);return["failed","stopped"].find(n=>t.includes(n))??"completed"}get error(){return this.#e().find(t=>t.status==="failed")?.error??null}#e(){return[...new Map(this.invocations.map(t=>[t.agent,t])).values()]}},$e=class extends Yt{constructor(t){super(null);this.id=t;this.messages=[];this.status="running";this.result=null;this.error=null;this.interrupts=[];this.decisions=[];this.pending=[];this.state={};this.startedAt=null;this.endedAt=null;this.#e=this.revision;this.#t=[]}#e;#t;get posted(){return this.parts.filter(t=>t instanceof Re)}touch(t){if(super.touch(),!t){this.#e=this.revision,this.#t=[];return}this.#t.at(-1)?.part===t&&this.#t.pop(),this.#t.push({part:t,revision:this.revision})}changedSince(t){if(t<this.#e)return null;let n=this.#t.findLastIndex(s=>s.revision<=t);return new Set(this.#t.slice(n+1).map(({part:s})=>s))}};function st(r){return r==="running"||r==="suspended"}var Br=class{constructor(e){this.decisions=new Map;this.#t=new $e("");this.#r=[];this.#s=new Map;this.#i=new Set;this.#n=new Set;this.#e=e}#e;#t;#r;#s;#i;#n;ask(e,t){if(this.#n.has(t.id)||this.#e(t).call?.result!=null)return;this.#i.add(t.id);let n=new Map([...e.requests,t].map(s=>[s.id,s]));this.replace(e,[...n.values()])}answer(e,t){if(this.#n.has(t.interruptId))return;this.#n.add(t.interruptId);let{turn:n=e,interrupt:s}=this.#s.get(t.interruptId)??{},i={...s,...t},o=er({...i,reason:t.reason});n.decisions.push(o),o.callId&&this.decisions.set(o.callId,o);let{call:a,cards:l}=this.#e(i);a&&(a.decision=o),(a??l.at(-1)??n).reshape(),n.touch(),this.end("id",t.interruptId)}runStarted(){this.#o(({id:e})=>this.#i.has(e))}end(e,t){this.#o(n=>n[e]!==t)}clear(){this.#o(()=>!1)}#o(e){let t=this.#t.requests.filter(e);t.length<this.#t.requests.length&&this.replace(this.#t,t)}place(){this.#t.requests.some((t,n)=>{let[s,i]=[this.#e(t),this.#r[n]];return s.call!==i.call||s.cards.length!==i.cards.length})&&this.replace(this.#t,this.#t.requests)}replace(e,t){for(let{call:n,cards:s}of this.#r){n&&Object.assign(n,{interrupt:null}).touch();for(let i of s)Object.assign(i,{requests:[]}).touch()}this.#t=e,this.#r=t.map(this.#e),t.forEach((n,s)=>{let{call:i,cards:o}=this.#r[s];this.#s.set(n.id,{turn:e,interrupt:n}),i&&Object.assign(i,{interrupt:n}).touch();for(let a of o)a.requests.push(n);o.at(-1)?.touch()}),Object.assign(e,{requests:t}).touch()}};function St(r){return Array.isArray(r)?r.filter(e=>e.type==="text").map(e=>e.text).join(`
`):r??""}function Hr(r){return r.replace(/([a-z0-9])(?=[A-Z])/g,"$1 ").replace(/[^\p{L}\p{N}]+/gu," ").trim().toLowerCase().replace(/^./u,t=>t.toUpperCase())||r}function ts(r){return ji(r,{id:r.id})}function ji(r,e){let t={agent:"",title:"",task:null,callId:null,status:"running",result:null,outputSchema:null,error:null,startedAt:null,endedAt:null,controls:["stop","message"],...e};return{body:r,invocation:t,unanswered:new Set,path:[]}}var Fr=class{constructor(){this.turns=[];this.state={};this.now=null;this.workers=new Map;this.unfinished=new Set;this.groups=new Map;this.asked=new Map;this.texts=new Map;this.calls=new Map;this.unplaced=new Map;this.requests=new Br(({toolCallId:e,subagentRunId:t})=>{let n=this.calls.get(e),s=n?.worker??this.workers.get(t);return{call:n?.call,cards:s?.path??[]}})}get turn(){return this.turns.at(-1)}openTurn(e){this.turns.push(Object.assign(new $e(e),{state:this.state,startedAt:this.now})),this.entry=ts(this.turn)}hear(e,t){this.asked.get(t.id)!==e&&(this.asked.set(t.id,e),e.messages.push(t),e.touch())}setState(e){this.state=this.turn.state=e,this.turn.touch()}amend(e,t){let n=this.calls.get(e??"");n&&Object.assign(n.call,t).touch()}mark(e,t,n=null){let{body:s,invocation:i}=e;Object.assign(i,{status:t,error:n,endedAt:t==="running"?null:this.now});for(let o of e.unanswered)Object.assign(o,{status:t}).touch();st(t)?this.unfinished.add(e):(this.unfinished.delete(e),s instanceof ae&&(s.lastEnded=i)),s.reshape()}stopUnfinished(){this.requests.clear();for(let e of[...this.unfinished].reverse())this.mark(e,"stopped")}worker({subagentRunId:e}){return e?this.workers.get(e)??this.start({subagentRunId:e}):this.entry}start(e){let t=this.workers.get(e.subagentRunId)??this.#e(e);return this.mark(t,"running"),t}#e(e){let t=e.subagentRunId,n=e.name||"agent",s=this.calls.get(e.parentToolCallId),i=this.workers.get(e.parentSubagentRunId)??s?.worker??this.entry,o=i.body,a=s?.worker.body===o?s.call:o,l=this.#t(o,a,t,e.metadata?.group??null),c=ji(l,{id:t,agent:n,title:e.metadata?.title||Hr(n),task:e.metadata?.task??null,callId:e.parentToolCallId??null,startedAt:this.now});Array.isArray(e.metadata?.controls)&&(c.invocation.controls=e.metadata.controls),c.path=l===o?i.path:[...i.path,l],l.invocations.push(c.invocation),l.joinedAt.push(l.parts.length),this.workers.set(t,c),this.amend(e.parentToolCallId,{card:l});for(let u of this.unplaced.get(t)??[])this.restateReply(c,u);return this.unplaced.delete(t),this.requests.place(),c}#t(e,t,n,s){if(s&&e instanceof ae&&e.group===s)return e;let i=JSON.stringify([e.id,s]),o=this.groups.get(i);if(o)return o;let a=new ae(t,n,s);return e.children.push(a),s&&this.groups.set(i,a),a}text(e,t){return this.texts.get(`${e} ${t}`)}addText(e,t,n){let s=new nt(e,t,n);return e.parts.push(s),n!==null&&this.texts.set(`${t} ${n}`,s),s}posted(e,t,n){let s=this.text("user",t);if(s)return s;let i=new Re(e,"user",t);return i.to=n?.to??null,i.toTitle=this.workers.get(n?.to)?.invocation.title??null,e.parts.push(i),this.texts.set(`user ${t}`,i),i}addCall(e,t,n,s){let i=new qe(e.body,t,n,s||Hr(n));i.startedAt=this.now,e.body.parts.push(i),e.unanswered.add(i),this.calls.set(t,{call:i,worker:e}),i.decision=this.requests.decisions.get(t)??null,this.requests.place()}toolMessage(e){this.calls.get(e.toolCallId)?.call.result===null&&this.result(e)}result(e){let t=this.calls.get(e.toolCallId);if(t?.worker.unanswered.delete(t.call),this.amend(e.toolCallId,{status:e.metadata?.status==="error"||e.error?"failed":"completed",result:St(e.content?.length?e.content:e.error||""),approval:e.metadata?.approval??null,endedAt:this.now}),!t)return;let{call:n}=t;n.approval&&(n.decision??=er({...n.approval,toolCallId:n.id}),n.reshape()),this.requests.end("toolCallId",n.id)}restateReply(e,t){if(t.role==="tool")this.toolMessage(t);else if(["assistant","reasoning"].includes(t.role)&&t.content){let n=t.role==="assistant"?"text":"reasoning",s=this.text(n,t.id)??this.addText(e.body,n,t.id);Object.assign(s,{text:St(t.content),done:!0}).touch()}for(let n of t.toolCalls??[])this.calls.has(n.id)||this.addCall(e,n.id,n.function.name,n.metadata?.label),this.amend(n.id,{written:n.function.arguments})}};function Di(r,e){let t=e.flatMap(a=>a.toolCalls??[]),n=new Set([...e,...t].map(({id:a})=>a)),s=e.some(a=>a.role==="reasoning"),{turns:i}=r;for(let a of i)a.messages=a.messages.filter(({id:l})=>n.has(l)&&r.asked.get(l)===a),rs(r,a,n,s);let o=i.slice(0,-1).filter(a=>a.messages.length||a.text||a.tools.length);i.splice(0,i.length-1,...o),r.asked=new Map(i.flatMap(a=>a.messages.map(({id:l})=>[l,a]))),r.unplaced.clear(),pl(r,e),r.requests.place()}function rs(r,e,t,n){e.parts=e.parts.filter(s=>{let i=s.kind==="reasoning"&&s.done&&!n;return s.id===null||t.has(s.id)||i?!0:(s.kind==="call"?ul(r,e,s):r.texts.delete(`${s.kind} ${s.id}`),!1)});for(let s of e.children)rs(r,s,t,n);e.touch()}function ul(r,e,t){r.calls.get(t.id)?.worker.unanswered.delete(t),r.calls.delete(t.id),t.card?.invocations[0].callId===t.id&&(rs(r,t.card,new Set,!0),e.children=e.children.filter(n=>n!==t.card),r.groups=new Map([...r.groups].filter(([,n])=>n!==t.card)))}function qi(r,{id:e,metadata:t}){return!!(t?.midTurn||r.text("user",e))&&!r.asked.has(e)}function pl(r,e){let t=e.findLast(s=>s.role==="user"&&!qi(r,s)),n=r.entry;for(let s of e){let i=s.subagentRunId;if(s.role==="user"&&qi(r,s)){let o=r.posted(n.body,s.id,s.metadata);Object.assign(o,{text:St(s.content),done:!0}).touch()}else if(s.role==="user"){let o=r.asked.get(s.id)??r.turn;!r.asked.has(s.id)&&(o.messages.length||s!==t)&&(o=new $e(s.id),o.status="completed",r.turns.splice(-1,0,o)),r.hear(o,s),n=o===r.entry.body?r.entry:ts(o)}else!i||r.workers.has(i)?r.restateReply(r.workers.get(i)??n,s):(r.unplaced.has(i)||r.unplaced.set(i,[]),r.unplaced.get(i).push(s))}}var Se=class{#e=new Fr;#t=new Qt;#r=new Map;get turns(){return this.#e.turns}get state(){return this.#e.state}feed(e){let t=this.#s(e.type);t&&(this.#e.now=e.timestamp??null,!this.turns.length&&e.type!=="RUN_STARTED"&&this.#e.openTurn(""),t.call(this,e))}#s(e){switch(e){case"RUN_STARTED":return this.#i;case"RUN_FINISHED":return this.#o;case"RUN_ERROR":return this.#a;case"SUBAGENT_STARTED":return t=>this.#e.start(t);case"SUBAGENT_FINISHED":case"SUBAGENT_ERROR":return this.#c;case"TOOL_CALL_START":case"TOOL_CALL_ARGS":case"TOOL_CALL_CHUNK":return this.#h;case"TOOL_CALL_RESULT":return t=>this.#e.result(t);case"CUSTOM":return this.#d;case"STATE_SNAPSHOT":return t=>this.#e.setState(t.snapshot??null);case"STATE_DELTA":return this.#u;case"MESSAGES_SNAPSHOT":return t=>Di(this.#e,t.messages);default:return hl.test(e)?this.#l:void 0}}#i(e){let t=this.#e,n=e.metadata?.turn,s=e.input?.messages??[],i=s.filter(l=>l.role==="user"&&(n||!t.asked.has(l.id))),o=this.turns.at(-1);(!n||o?.id===n)&&(i=i.filter(({id:l})=>!t.text("user",l)));let a=o?.status==="running"&&e.runId===this.#t.runId;this.#t=new Qt(e.runId,a?this.#t.events:[]),o&&(t.requests.runStarted(),Object.assign(o,{interrupts:[],pending:[]}).touch()),(!o||(n?o.id!==n:i.length||o.status!=="suspended"))&&(o&&st(o.status)&&(o.status="stopped",t.stopUnfinished()),t.openTurn(n||e.runId||"")),Object.assign(t.turn,{status:"running",error:null,endedAt:null}),t.mark(t.entry,"running");for(let l of i)t.hear(t.turn,l);for(let l of s)l.role==="tool"&&t.toolMessage(l);e.input?.state!=null&&t.setState(e.input.state)}#n(e){let{turn:t,now:n}=this.#e;return t.spend(e.usage??[],e.metadata?.cost??null),t.endedAt=n,t}#o(e){let t=this.#e,n=this.#n(e);if(n.result=e.result??null,e.outcome?.type==="cancelled")return n.status="stopped",t.stopUnfinished();n.interrupts=e.outcome?.interrupts??[],t.requests.replace(n,n.interrupts);let s=e.outcome?.pendingToolCallIds??[];n.pending=s.length?s.flatMap(i=>t.calls.get(i)?.call??[]):[...t.unfinished].flatMap(i=>[...i.unanswered]).filter(i=>!i.card&&!i.interrupt),n.status=n.interrupts.length||n.pending.length?"suspended":"completed";for(let i of[...t.unfinished])i.invocation.status==="running"&&t.mark(i,i.unanswered.size?n.status:"completed");n.status==="completed"&&t.stopUnfinished()}#a(e){let t=this.#e,n=this.#n(e);n.status="failed",n.error=Ui(e);for(let s of[...t.unfinished])s.invocation.status==="running"&&t.mark(s,"failed",n.error);t.stopUnfinished()}#c(e){let t=this.#e.worker(e),{usage:n,cost:s=null,outputSchema:i=null}=e.metadata??{};if(this.#t.repeats(e)||t.body.spend(n?[n]:[],s),e.type==="SUBAGENT_ERROR"){let l=e.code==="stopped"?"stopped":"failed";this.#e.mark(t,l,Ui(e))}else e.outcome?.type==="suspended"?this.#e.mark(t,"suspended"):(Object.assign(t.invocation,{result:e.result??null,outputSchema:i}),this.#e.mark(t,"completed"));let{id:o,status:a}=t.invocation;a!=="suspended"&&this.#e.requests.end("subagentRunId",o)}#l(e){let t=this.#e,n=e.type.startsWith("TEXT")?"text":"reasoning",s=this.#p(e,"messageId");if(!s)return;e.role==="user"&&(t.posted(t.worker(e).body,s,e.metadata).text="");let i=t.text(n,s)??t.text("user",s);i||(i=t.addText(t.worker(e).body,n,s),i.outputSchema=e.metadata?.outputSchema??null),i.text+=e.delta??"",i.done=/_(END|CHUNK)$/.test(e.type),i.touch()}#p(e,t){if(!e.type.endsWith("_CHUNK"))return e[t];let n=`${e.type} ${e.subagentRunId??""}`;return e[t]&&this.#r.set(n,e[t]),this.#r.get(n)}#h(e){let t=this.#e,n=this.#p(e,"toolCallId")??"";!t.calls.has(n)&&e.toolCallName&&t.addCall(t.worker(e),n,e.toolCallName,e.metadata?.label);let s=e.type==="TOOL_CALL_START"?"":t.calls.get(n)?.call.written;t.amend(n,{written:s+(e.delta??"")})}#d(e){let t=this.#e,{name:n,value:s}=e,i=o=>typeof s?.[o]=="string";if(n==="cuecard.notice"&&i("text")&&!this.#t.repeats(e)){let o=t.addText(t.worker(e).body,"notice",null);Object.assign(o,{text:s.text,done:!0})}else if(n==="cuecard.progress"&&i("text"))t.amend(s.toolCallId,{progress:s.text});else if(n==="cuecard.interrupt"&&i("id"))t.requests.ask(t.turn,s);else if(n==="cuecard.answered"&&i("interruptId"))t.requests.answer(t.turn,s);else if(n==="cuecard.read"||n==="cuecard.unread"){let o=t.text("user",s?.messageId);o instanceof Re&&fl(o,e)}}#u(e){try{let t=$t(this.state,structuredClone(e.delta),!0,!1);this.#e.setState(t.newDocument)}catch{}}};function zi(r){let e=new Se;for(let t of r)e.feed(t);return e.turns}var hl=/^(TEXT|REASONING)_MESSAGE_(START|CONTENT|END|CHUNK)$/;function fl(r,{name:e,value:t}){let n=t.subagentRunId??null;e==="cuecard.read"&&!r.readBy.includes(n)&&r.readBy.push(n),r.status=r.readBy.length?"read":"unread",r.touch()}function Ui(r){return{message:r.message??"",code:r.code??null}}var tr=class r{#e=new Se;#t=[];#r=new Map;get turns(){return this.#e.turns}feed(e){this.#e.feed(e),this.#t.push(e);let t=this.turns.at(-1)?.id??"",n=this.#r.get(t)??{start:this.#t.length-1};this.#r.set(t,n),!e.subagentRunId&&(e.type==="TEXT_MESSAGE_START"&&(n.reply=e.messageId),e.type==="TOOL_CALL_START"&&(n.reply=e.parentMessageId))}before(e){let t=new r;for(let n of this.#t.slice(0,this.#r.get(e.id)?.start??0))t.feed(n);return t}anchor(){let e=this.turns.at(-1);if(!e)return[];let t=this.#r.get(e.id)?.reply,n=t?[{id:t,role:"assistant",content:""}]:[];return t&&(e.status==="completed"||e.status==="suspended")?n:[...e.messages.slice(-1),...n]}};var At=class extends Error{},Wr=class{constructor(e,t=Ce()){this.phase="idle";this.offline=!1;this.stopping=!1;this.answers=new Map;this.branches=[];this.#t=new tr;this.#r=new AbortController;this.#i=!1;this.#n=!0;this.#o=0;this.#a=new Map;this.#e=e,this.id=t}#e;#t;#r;#s;#i;#n;#o;#a;#c;get turns(){return this.#t.turns}get busy(){return this.phase!=="idle"}get title(){return Ne(this.turns[0]?.messages[0]?.content??"").slice(0,200)}get open(){return this.turns.at(-1)?.interrupts??[]}async load(e=""){let t=this.#h("loading"),n=new tr;this.answers=new Map;let s=this.#m(e),i=()=>{},o=async a=>{let l=await this.#e.routes.events(this.id,e,t,a);return e?i=await s:s.then(c=>c()),l};this.#s=this.#f(t,o,()=>(this.#t!==n&&i(),this.#t=n)),await this.#s}async send(e){if(this.busy)return!1;JSON.stringify(this.#c?.message.content)!==JSON.stringify(e)&&(this.#c={message:{id:Ce(),role:"user",content:e},runId:Ce()});let{message:t,runId:n}=this.#c,s=this.open.map(({id:o})=>this.answers.get(o)??{interruptId:o,status:"cancelled"});this.outgoing=t;let i=[...this.#t.anchor(),...this.#p(),t];return this.#u({messages:i,resume:s,runId:n,says:t.id})}async redo(e,t){return!this.busy&&this.#u({messages:[t],replaces:e})}async retry(e){return this.#n?!this.busy&&this.#u({messages:[]}):this.redo(e,e.messages.at(-1))}answer(e){this.answers=new Map(this.answers).set(e.interruptId,e),this.#e.changed(),this.resume()}withdraw(e){this.answers.delete(e),this.#e.changed()}async resume(){let e=this.open.flatMap(({id:s})=>this.answers.get(s)??[]),t=this.#p(),n=this.#l().some(({id:s})=>this.#a.has(s)&&!this.#a.get(s));this.#i||this.busy||n||e.length<this.open.length||(e.length||t.length)&&await this.#u({messages:t,resume:e})}async stop(){if(this.stopping=!0,this.#e.changed(),this.phase!=="sending"){if(!this.#e.routes.stored)return this.#r.abort(),this.#t.feed({type:"RUN_FINISHED",outcome:{type:"cancelled"}}),this.#d();try{await this.#e.routes.cancel(this.id),await this.#s,!this.#i&&this.turns.at(-1)?.status==="suspended"&&await this.load()}catch(e){this.stopping=!1,this.problem={kind:"notStopped",error:e},this.#e.changed()}}}signedIn(){let{kind:e,error:t}=this.problem??{};if(je(t,401)){if(e==="notOpened"||e==="cutOff")return void this.load();this.problem=e==="answersNotSent"?{kind:e,error:""}:void 0,this.#e.changed()}}dismiss(){this.problem=void 0,this.#e.changed()}close(){this.#i=!0,this.phase!=="sending"&&this.#r.abort()}#l(){return this.turns.at(-1)?.pending??[]}#p(){return this.#l().flatMap(({id:e})=>this.#a.get(e)??[])}#h(e){return this.#r.abort(),this.#r=new AbortController,this.phase=e,this.problem=void 0,this.#e.changed(),this.#r.signal}#d(e){this.phase="idle",this.offline=this.stopping=!1,this.outgoing=void 0,this.problem=e,this.#e.changed()}async#u(e){let{routes:t}=this.#e,n=this.#h("sending"),s={threadId:this.id,runId:e.runId??Ce(),messages:e.messages,resume:e.resume??[],tools:Ii(this.#e.tools()),forwardedProps:{background:t.stored}};try{let i=Nr(await t.run(s,n)),o=await gl(i,e.says);this.#S(e);let a=o.event.metadata?.turn??"";(e.replaces||this.branches.length>1)&&this.#m(a).then(c=>c());let l=c=>t.stored&&c?t.events(this.id,a,n,c):t.run(s,n,c);return this.#s=this.#f(n,l,()=>this.#t,ml(o,i)),!0}catch(i){return i instanceof At&&t.stored&&await this.load(),this.#d({kind:e.resume&&!e.says?"answersNotSent":"notSent",error:i}),!1}}#S(e){e.replaces&&(this.#t=this.#t.before(e.replaces)),this.phase="running",this.#n=!0,this.#c=void 0,this.#e.stored(),this.stopping&&this.stop(),this.#i&&this.#r.abort()}async#f(e,t,n,s){let i=({event:l})=>{n().feed(l),l.type==="RUN_STARTED"&&this.answers.size&&(this.answers=new Map),this.phase="running",this.outgoing=void 0,this.#e.changed()},o=l=>{this.offline=!l,this.#e.changed()};try{await Pi({signal:e,open:t,take:i,online:o},s)}catch(l){je(l,403)&&(this.#e.routes.stored=!1),e.aborted||this.#d({kind:this.phase==="loading"?"notOpened":"cutOff",error:l});return}if(e.aborted)return;let{stopping:a}=this;this.#d(),this.#e.stored(),a||this.#w()}async#w(){let e=this.#l().map(async t=>{let n=this.#e.tools().find(({name:s})=>s===t.name);!n||this.#a.has(t.id)||(this.#a.set(t.id,void 0),this.#a.set(t.id,await Oi(n,t.id,t.arguments)),await this.resume())});await Promise.all(e)}async#m(e){let{routes:t}=this.#e,n=++this.#o,s=t.stored&&await t.thread(this.id,e).catch(()=>{});return()=>{!s||n!==this.#o||(this.branches=s.branches,this.#n=s.branches.some(({current:i,via:o})=>i&&!o),this.#e.changed())}}};async function gl(r,e){let{value:t}=await r.next().catch(()=>({value:void 0}));if(!t)throw new Ye("The stream ended before the run began.");let{type:n,message:s,input:i}=t.event;if(n==="RUN_ERROR")throw new Xe(503,s);if(e&&!i?.messages.some(({id:o})=>o===e))throw new At;return t}async function*ml(r,e){yield r,yield*e}var Vr=class{constructor(e){this.state="confirmed";this.#r=0;this.#s=!1;this.#e=e}#e;#t;#r;#s;async notice(e){let t=await e.headers().then(i=>JSON.stringify([e.base,...i]),()=>"");if(this.#s||t===this.#t)return;let n=this.#t!==void 0,s=this.tag!==void 0;this.#t=t,this.tag&&this.#n("checking"),n&&!s&&this.#e.first(),await this.#i(e,n&&s)}close(){this.#s=!0,this.#r++}async recheck(e){this.tag&&await this.#i(e,this.state!=="confirmed")}async#i(e,t){let n=++this.#r;for(let s=0;n===this.#r;s++){try{let i=await e.userTag();if(n!==this.#r)return;if((this.tag??i)!==i)return this.#e.other();this.tag=i,this.#n("confirmed"),t&&this.#e.same();return}catch(i){if(n!==this.#r||(this.error=i,this.state==="checking"&&this.#n("unconfirmed"),!et(i)))return}await wt(s)}}#n(e){this.state=e,this.#e.changed()}};var ns=new Map,it=class{#e;#t;constructor(e,t,n){let s=new URL(n,location.href);this.#e=e,this.#t=`cuecard-${t} ${s.origin===location.origin?s.pathname:s}`}get(){try{return ns.get(this.#t)??window[this.#e].getItem(this.#t)??""}catch{return""}}set(e){try{e?window[this.#e].setItem(this.#t,e):window[this.#e].removeItem(this.#t),ns.delete(this.#t)}catch{ns.set(this.#t,e)}}};var Bi={ids:50,characters:6e3},Jr=class{#e;constructor(e){this.#e=new it("localStorage","threads",e)}get#t(){return this.#e.get().split(`
`).filter(Boolean)}add(e){this.#e.set([...new Set([e,...this.#t])].join(`
`))}delete(e){this.#e.set(this.#t.filter(t=>t!==e).join(`
`))}batch(e){let t=this.#t,n=Bi.characters,s=t.slice(e,e+Bi.ids).filter(i=>(n-=encodeURIComponent(i).length)>=0);return{ids:s,next:e+s.length<t.length?e+s.length:null}}};var xl=5e3,Hi=50,Kr=class{constructor(e,t){this.items=[];this.status="loading";this.cursor=null;this.#s=!1;this.#i=[];this.#n=Hi;this.#o=0;this.#e=e,this.#t=t,this.#r=new Jr(e.base)}#e;#t;#r;#s;#i;#n;#o;remember(e){(!this.#s||this.#e.operatorKey)&&this.#r.add(e),this.status!=="ready"&&this.#i.push(e)}async refresh(){let e=++this.#o;for(let t=0;e===this.#o&&this.status!=="closed";t++){try{let n=await this.#a();e===this.#o&&this.#c(n);return}catch(n){if(e!==this.#o||(je(n,403)&&await this.#e.probe(),this.status=je(n,403)?"closed":et(n)?"offline":"failed",this.error=n,!et(n)))return}finally{this.#t()}await wt(t)}}async more(){if(!this.#s)return this.#n=this.items.length+Hi,this.refresh();let{threads:e,nextCursor:t}=await this.#e.threads(this.cursor??"",[]);this.cursor=t,this.#l([...this.items,...ss(e,this.items)])}async rename(e,t){let n=await this.#e.rename(e,t);this.#l(this.items.map(s=>s.id===e?n:s))}async delete(e){await this.#e.delete(e).catch(t=>{if(!je(t,404))throw t}),this.#r.delete(e),this.#l(this.items.filter(t=>t.id!==e)),this.refresh()}close(){this.#o++}async#a(){let e=[],t=0;for(;t!==null&&e.length<this.#n;){let{ids:n,next:s}=this.#r.batch(t),i=await this.#e.threads("",n);if(!i.knownOnly)return i;e.push(...ss(i.threads,e)),t=s}return e.sort((n,s)=>s.updatedAt.localeCompare(n.updatedAt)),{threads:e,nextCursor:t?.toString()??null,knownOnly:!0}}#c({threads:e,nextCursor:t,knownOnly:n}){let s=e.at(-1)?.updatedAt??"",o=this.#s&&!n&&t&&this.items.some(a=>a.updatedAt>=s)?ss(this.items,e).filter(a=>a.updatedAt<=s):[];o.length||(this.cursor=t),this.#s=!n;for(let a of this.#i.splice(0))this.#s&&!this.#e.operatorKey&&this.#r.delete(a);if(this.items=[...e,...o],this.status="ready",e.some(a=>a.status==="running")){let a=this.#o;setTimeout(()=>a===this.#o&&this.refresh(),xl)}}#l(e){this.items=e,this.#t()}};function ss(r,e){let t=new Set(e.map(n=>n.id));return r.filter(n=>!t.has(n.id))}var Tt="M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z",bl={running:"M8 1.75A6.25 6.25 0 1 1 1.75 8",suspended:`${Tt}M6.4 5.9v4.2M9.6 5.9v4.2`,completed:`${Tt}M5.4 8.2l1.8 1.8l3.4-3.8`,failed:"M7.1 2.5a1 1 0 0 1 1.8 0l5.4 9.8a1 1 0 0 1-.9 1.5H2.6a1 1 0 0 1-.9-1.5ZM8 6.2v3M8 11.4v.1",stopped:`${Tt}M6.25 6.25h3.5v3.5h-3.5Z`,denied:`${Tt}M3.6 3.6l8.8 8.8`,info:`${Tt}M8 7.5V11M8 5.1v.1`,question:`${Tt}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.5c-.6.4-.9.6-.9 1.1M8 11.1v.1`,shield:"M8 1.75l5 1.8v4.2c0 3-2 5.3-5 6.5c-3-1.2-5-3.5-5-6.5v-4.2ZM6 7.9l1.5 1.5L10 6.5",reasoning:"M6.25 14h3.5M6 11.5c0-1.8-2.25-2.4-2.25-5.3a4.25 4.25 0 0 1 8.5 0c0 2.9-2.25 3.5-2.25 5.3Z",task:"M3.5 3v4a2.5 2.5 0 0 0 2.5 2.5h6.5M9.75 6.5l3 3l-3 3",braces:"M5.75 2.5c-3 0-.25 5.5-3.25 5.5c3 0 .25 5.5 3.25 5.5M10.25 2.5c3 0 .25 5.5 3.25 5.5c-3 0-.25 5.5-3.25 5.5",check:"M3.5 8.4l3 3l6-6.8",chevron:"M6 4l4 4l-4 4",close:"M4 4l8 8M12 4l-8 8"};function is(r,e=""){return h`<svg class="icon" data-icon=${e} viewBox="0 0 16 16" aria-hidden="true">
    <path d=${r}></path>
  </svg>`}function D(r){return is(bl[r],r)}var wl={font:'Inter, ui-sans-serif, system-ui, -apple-system, "Segoe UI", sans-serif',mono:'ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace',radius:"10px",background:"light-dark(#ffffff, #111214)",surface:"light-dark(#ffffff, #17181b)",subtle:"light-dark(#f7f7f8, #1d1e22)",hover:"light-dark(#f0f0f3, #25262b)",border:"light-dark(#e5e5e9, #2b2c32)","border-strong":"light-dark(#cfd0d6, #43454d)",text:"light-dark(#1a1b1f, #ececef)",muted:"light-dark(#63656f, #a0a2ac)",accent:"light-dark(#4f52d9, #9598ff)","on-accent":"light-dark(#ffffff, #111214)",success:"light-dark(#17794a, #52c78c)",warning:"light-dark(#935700, #f0b54f)",danger:"light-dark(#c0292f, #ff8a8a)"},vl=Object.entries(wl).map(([r,e])=>`--_${r}: var(--cuecard-${r}, ${e});`).join(""),ge=L`
  :host {
    ${$r(vl)}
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
`;function os(r){return new URLSearchParams(location.search).get(r)??""}function Fi(r,e,t){if(e===os(r))return;let n=new URL(location.href);e?n.searchParams.set(r,e):n.searchParams.delete(r),history[t](history.state,"",n)}var ot={running:"Running",suspended:"Needs you",completed:"Done",failed:"Failed",stopped:"Stopped",waiting:"Waiting",working:"Working",writing:"Writing",thinking:"Thinking",reasoning:"Reasoning",task:"Task",toolArguments:"Arguments",toolResult:"Result",toolError:"Error",toolName:"Function",oneRow:"1 row",rows:"{count} rows",table:"Table",code:"Code",moreRows:"Show more ({count} rows left)",moreText:"Show more ({count} characters left)",image:"Image: {text}",checked:"Checked",unchecked:"Not checked",approvalNeeded:"Approval needed",approve:"Approve",approveEdited:"Approve with changes",deny:"Deny",denyReason:"Reason (optional)",editArguments:"Edit",back:"Back",invalidJson:"This is not valid JSON.",expiresAt:"Expires {time}",approved:"Approved",approvedEdited:"Approved with changes",denied:"Denied",skipped:"Skipped",expired:"Expired",answered:"Answered",changeAnswer:"Change",notAccepted:"The last answer was not accepted. Check it and try again.",question:"Question",yourAnswer:"Your answer",otherAnswer:"Something else",answerNeeded:"Choose or type an answer.",submitAnswer:"Send answer",skip:"Skip",turnFailed:"This reply failed",tokens:"{count} tokens",tokensInOut:"{input} in, {output} out",milliseconds:"{ms}ms",seconds:"{s}s",minutes:"{m}m {s}s",hours:"{h}h {m}m",announcement:"{title}: {status}"};function P(r,e){return r.replace(/\{(\w+)\}/g,(t,n)=>String(e[n]??t))}var yl=1e3,rr=class{#e;#t="";about(e,t){let n=e.turns.at(-1);if(n?.status==="running"||e.phase==="sending")[this.#e,this.#t]=[e,""];else if(this.#e===e&&n&&!e.busy){this.#e=void 0;let s=P(t.replyFinished,{text:n.text.slice(0,yl)});e.problem||(this.#t=n.status==="completed"?s:t[n.status])}return this.#t}};var kl={},De=re(class extends oe{constructor(){super(...arguments),this.ot=kl}render(r,e){return e()}update(r,[e,t]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,s)=>n===this.ot[s]))return H}else if(this.ot===e)return H;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,t)}});var Wi=re(class extends oe{constructor(r){if(super(r),r.type!==ue.PROPERTY&&r.type!==ue.ATTRIBUTE&&r.type!==ue.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!Pr(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[e]){if(e===H||e===m)return e;let t=r.element,n=r.name;if(r.type===ue.PROPERTY){if(e===t[n])return H}else if(r.type===ue.BOOLEAN_ATTRIBUTE){if(!!e===t.hasAttribute(n))return H}else if(r.type===ue.ATTRIBUTE&&t.getAttribute(n)===e+"")return H;return bt(r),e}});var $l={plus:"M8 3v10M3 8h10",menu:"M2.5 4.5h11M2.5 8h11M2.5 11.5h11",close:"M4 4l8 8M12 4l-8 8",check:"M3.5 8.4l3 3l6-6.8",edit:"M9.5 4l2.5 2.5M2.5 13.5l.6-3.1l7.6-7.6a1.2 1.2 0 0 1 1.7 0l.8.8a1.2 1.2 0 0 1 0 1.7l-7.6 7.6Z",trash:"M2.75 4.25h10.5M6 4.25v-2h4v2M4 4.25l.6 9.5h6.8l.6-9.5M6.7 7v4M9.3 7v4",copy:"M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5ZM10.5 3.2Q10.2 2.5 9 2.5H4A1.5 1.5 0 0 0 2.5 4v5q0 1.2.7 1.5",again:"M13.2 9.3A5.4 5.4 0 1 1 12.4 4.9M13 2v3.3H9.7",image:"M3.75 2.5h8.5q1.25 0 1.25 1.25v8.5q0 1.25-1.25 1.25h-8.5q-1.25 0-1.25-1.25v-8.5q0-1.25 1.25-1.25ZM4 13.5l6-6l3.5 3.3M5.8 5.7v.2",up:"M8 13V3.2M3.8 7.2L8 3l4.2 4.2",down:"M8 3v9.8M3.8 8.8L8 13l4.2-4.2",arrow:"M3 8h9.8M8.8 3.8L13 8l-4.2 4.2",previous:"M10 4L6 8l4 4",next:"M6 4l4 4l-4 4",stop:"M4.75 4.75h6.5v6.5h-6.5Z"};function Ue(r){return is($l[r],r)}function K(r,e,t,n=!1){return h`<button
    type="button"
    class="tool"
    data-does=${r}
    aria-label=${e}
    title=${e}
    ?disabled=${n}
    @click=${t}
  >
    ${Ue(r)}
  </button>`}function nr(r){return r.isComposing||r.keyCode===229}function Zr(r){r.key!=="Enter"||r.shiftKey||nr(r)||(r.preventDefault(),r.target.form.requestSubmit())}function _t(r,e){return r instanceof Ye?e.unreachable:r instanceof At?e.outdated:r instanceof Error?r.message:String(r)}var ze=L`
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
`;var Qr=["image/png","image/jpeg","image/gif","image/webp"],Vi=10;async function Ji(r,e){let{name:t,type:n}=r;if(!Qr.includes(n))return P(e.notAnImage,{name:t});if(r.size>Vi*1e6)return P(e.imageTooLarge,{name:t,megabytes:Vi});try{return(await createImageBitmap(r)).close(),{type:"image",source:{type:"data",value:(await Sl(r)).split(",")[1],mimeType:n},metadata:{filename:t}}}catch{return P(e.imageUnreadable,{name:t})}}function Sl(r){return new Promise((e,t)=>{let n=new FileReader;n.onload=()=>e(n.result),n.onerror=t,n.readAsDataURL(r)})}function Gr(r,e){return String(r.metadata?.filename??e.attachment)}function Xr(r,e){let{type:t,mimeType:n="",value:s}=r.source??{};return t==="data"&&Qr.includes(n)?h`<img alt=${Gr(r,e)} src="data:${n};base64,${s}" />`:h`<span class="file">${Gr(r,e)}</span>`}var Al={heading:"What should the team work on?",suggestions:"Suggested questions",threads:"Chats",newThread:"New chat",showThreads:"Show chats",hideThreads:"Hide chats",noThreads:"Your chats appear here.",olderThreads:"Show older chats",threadsOffline:"Reconnecting\u2026",threadsUnlisted:"This server does not list chats. Keep the address to come back to this one.",threadsClosed:"This server does not open saved chats from here, so a reload starts a new one.",today:"Today",thisWeek:"Last 7 days",earlier:"Earlier",rename:"Rename",renameThread:"Rename {title}",threadTitle:"Chat title",delete:"Delete",deleteThread:"Delete {title}",confirmDelete:"Delete this chat for good?",cancel:"Cancel",conversation:"Conversation",youSaid:"You said",teamSaid:"The team replied",loading:"Loading\u2026",message:"Message",placeholder:"Send a message",placeholderWaiting:"Answer above, or type to skip",send:"Send",stop:"Stop",stopping:"Stopping\u2026",attach:"Attach images",attachment:"Attachment",removeAttachment:"Remove {name}",notAnImage:"{name} is not a PNG, JPEG, GIF or WebP image.",imageTooLarge:"{name} is larger than {megabytes} MB.",imageUnreadable:"{name} could not be read.",copyMessage:"Copy message",copyReply:"Copy reply",copied:"Copied",editMessage:"Edit message",regenerate:"Regenerate",tryAgain:"Try again",previousVersion:"Previous version",nextVersion:"Next version",version:"Version {number} of {count}",latest:"Jump to latest",answersHeld:"{count} of {total} answered. The team goes on after the last.",reconnecting:"Connection lost. Reconnecting\u2026",tokenNeeded:"This chat needs an access token.",token:"Access token",signIn:"Sign in",signOut:"Sign out",dismiss:"Dismiss",notSent:"Not sent. {reason}",answersNotSent:"Your answer was not sent. {reason}",notOpened:"This chat could not be opened. {reason}",notStopped:"The run was not stopped. {reason}",notChanged:"That did not work. {reason}",cutOff:"The reply was cut off. {reason}",unreachable:"The server could not be reached.",outdated:"This chat has moved on, and waits for an answer.",replyFinished:"The reply is complete. {text}"},Pe={...ot,...Al};var sr=class{constructor(){this.text="";this.attachments=[]}take(){let e=Or(this.text.trim(),this.attachments);return[this.text,this.attachments]=["",[]],e}putBack(e){this.text=[Ne(e),this.text].filter(Boolean).join(`

`),this.attachments=[...Vt(e),...this.attachments]}},as=class extends V{constructor(){super(...arguments);this.draft=new sr;this.strings=Pe;this.mode="ready";this.send=()=>{};this.stop=()=>{};this.refused=[];this.reading=0}static{this.properties={draft:{},strings:{},mode:{},refused:{state:!0},reading:{state:!0}}}focus(){this.renderRoot.querySelector("textarea")?.focus({preventScroll:!0})}async attach(t){let{draft:n}=this;this.reading++;let s=await Promise.all(t.map(i=>Ji(i,this.strings)));n.attachments=[...n.attachments,...s.filter(i=>typeof i!="string")],this.refused=s.filter(i=>typeof i=="string"),this.reading--}get sendable(){return!!(this.draft.text.trim()||this.draft.attachments.length)&&!this.reading&&(this.mode==="ready"||this.mode==="waiting")}render(){let{strings:t,draft:n,mode:s}=this,i=s==="stopping"?t.stopping:t.stop;return h`<form class="box" @submit=${this.submit}>
      ${this.refused.map(o=>h`<p role="alert">${o}</p>`)}
      ${n.attachments.length?h`<ul>
              ${n.attachments.map(o=>this.preview(o))}
            </ul>`:m}
      <textarea
        class="growing"
        rows="1"
        dir="auto"
        enterkeyhint="send"
        aria-label=${t.message}
        placeholder=${s==="waiting"?t.placeholderWaiting:t.placeholder}
        .value=${Wi(n.text)}
        @input=${this.typed}
        @keydown=${Zr}
        @paste=${this.pasted}
      ></textarea>
      <input type="file" hidden multiple accept=${Qr.join()} @change=${this.picked} />
      ${K("image",t.attach,()=>this.renderRoot.querySelector("input").click())}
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
              aria-label=${t.send}
              title=${t.send}
              ?disabled=${!this.sendable}
            >
              ${Ue("up")}
            </button>`}
    </form>`}preview(t){let n=()=>{this.draft.attachments=this.draft.attachments.filter(i=>i!==t),this.requestUpdate(),this.focus()},s=P(this.strings.removeAttachment,{name:Gr(t,this.strings)});return h`<li>
      ${De([t],()=>Xr(t,this.strings))}${K("close",s,n)}
    </li>`}typed(t){this.draft.text=t.target.value,this.requestUpdate()}pasted(t){let n=t.clipboardData;!n?.files.length||n.getData("text/plain")&&n.getData("text/html")||(t.preventDefault(),this.attach([...n.files]))}picked(t){let n=t.target;this.attach([...n.files]),n.value="",this.focus()}submit(t){t.preventDefault(),this.sendable&&(this.refused=[],this.send(this.draft.take()),this.focus())}static{this.styles=[ge,ze,L`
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
    `]}};customElements.define("cuecard-composer",as);function xs(){return{async:!1,breaks:!1,extensions:null,gfm:!0,hooks:null,pedantic:!1,renderer:null,silent:!1,tokenizer:null,walkTokens:null}}var Oe=xs();function vo(r){Oe=r}var Ct={exec:()=>null};function at(r){let e=[];return t=>{let n=Math.max(0,Math.min(3,t-1)),s=e[n];return s||(s=r(n),e[n]=s),s}}var yo=/(^|[^\[])\^/g;function v(r,e=""){let t=typeof r=="string"?r:r.source,n={replace:(s,i)=>{let o=typeof i=="string"?i:i.source;return o=o.replace(yo,"$1"),t=t.replace(s,o),n},getRegex:()=>new RegExp(t,e)};return n}var ps=((r="")=>{try{return!!new RegExp("(?<=1)(?<!1)"+r)}catch{return!1}})(),ko=/(?!-[ \t])(?:\|[ \t]*)?:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)*(?:\|[ \t]*)?/,$o=v(/^ *([^\n ][^\n]*)\n {0,3}(delimiter)/).replace("delimiter",ko).getRegex(),ls=/\[[\t\fxX\p{Z}]\]/u,So={codeRemoveIndent:/^(?: {0,3}\t| {1,4})/gm,codeTrailingBlankLine:/\n[ \t]+$/,listInterruptsParagraph:/^ {0,3}(?:[*+-]|0{0,8}1[.)])[ \t]+[^ \t\n]/,indentCodeCompensation:/^( {1,3})(?:`{3}|~{3})/,beginningSpace:/^[ \t]{1,3}/,endingHash:/#$/,startingSpaceChar:/^ /,endingSpaceChar:/ $/,endingSpaceTabChar:/[ \t]$/,nonSpaceChar:/[^ ]/,newLineCharGlobal:/\n/g,tabCharGlobal:/\t/g,leadingSpaceTab:/^[ \t]+/,leadingSpaceTabGlobal:/^[ \t]+/gm,multipleSpaceGlobal:/\s+/g,multipleSpaceTabGlobal:/[ \t\r\n]+/g,blankLine:/^[ \t]*$/,doubleBlankLine:/\n[ \t]*\n[ \t]*$/,textIndentedContinuation:/^(?:\n(?: {4}| {0,3}\t)[ \t]*[^ \t\n][^\n]*)+/,blockquoteStart:/^ {0,3}>/,blockquoteSetextReplace:/\n {0,3}((?:=+|-+)[ \t]*)(?=\n|$)/g,blockquoteSetextReplace2:/^ {0,3}>[ \t]?/gm,blockquoteMarkerWhitespace:/^( {0,3}>)(\t[ \t]*)/gm,blockquoteFenceOpen:/^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/,blockquoteFenceClose:/^ {0,3}(`{3,}|~{3,})[ \t]*$/,blockquoteListItemStart:/^ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)/,nestedBlockMarker:/^ {0,3}(?:(?:[*+-]|\d{1,9}[.)])(?: |$)|> ?)/,onlyMarkers:/^[-*+>\d.) \t]*[-*+>.)][ \t]*$/,listSetextUnderline:/^ {0,3}(?:=+|-+)[ \t]*$/,setextContinuationIndent:/\n[ \t]+/g,listReplaceNesting:/^ {1,4}(?=( {4})*[^ ])/g,listIsTask:v(/^marker[ \t]+\S/,"u").replace("marker",ls).getRegex(),listReplaceTask:v(/^marker[ \t]+/,"u").replace("marker",ls).getRegex(),listTaskCheckbox:ls,anyLine:/\n.*\n/,hrefBrackets:/^<([^\n]*)>$/,tableHeader:v(/^header(?:\n|$)/).replace("header",$o).getRegex(),tableDelimiter:/[:|]/,tableDelimiterRow:v(/^(?=[- \t]*[:|])[ \t]*delimiter$/).replace("delimiter",ko).getRegex(),tableContent:/[^ \t\r\n]/,tableRowBlankLine:/\n[ \t]*$/,tableAlignChars:/^\||\|[ \t]*$/g,tableAlignRight:/^[ \t]*-+:[ \t]*$/,tableAlignCenter:/^[ \t]*:-+:[ \t]*$/,tableAlignLeft:/^[ \t]*:-+[ \t]*$/,startATag:/^<a /i,endATag:/^<\/a>/i,startPreScriptTag:/^<(pre|code|kbd|script)(\s|>)/i,endPreScriptTag:/^<\/(pre|code|kbd|script)(\s|>)/i,startAngleBracket:/^</,endAngleBracket:/>$/,pedanticHrefTitle:/^([^'"]*[^\s])\s+(['"])(.*)\2/,unicodeAlphaNumeric:/[\p{L}\p{N}\p{M}\p{Cf}]/u,backtickRunOrEscape:/`+|\\([\p{P}\p{S}])/gu,numericCharacterReference:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));/,numericCharacterReferenceOrAmpersand:/&#(?:(\d{1,7})|[Xx]([A-Fa-f0-9]{1,6}));|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,escapeTest:/[&<>"']/,escapeReplace:/[&<>"']/g,escapeTestNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/,escapeReplaceNoEncode:/[<>"']|&(?!(#\d{1,7}|#[Xx][a-fA-F0-9]{1,6}|\w+);)/g,caret:yo,percentDecode:/%25/g,unchangedUrl:/^[\w\-.!~*'();/?:@&=+$,#%]*$/,findPipe:/\|/g,splitPipe:/ \|/,slashPipe:/\\\|/g,carriageReturn:/\r\n|\r/g,spaceLine:/^ +$/gm,notSpaceStart:/^\S*/,endingNewline:/\n$/,listItemRegex:r=>new RegExp(`^( {0,3}${r})((?:[	 ][^\\n]*)?(?:\\n|$))`),nextBulletRegex:at(r=>new RegExp(`^ {0,${r}}(?:[*+-]|\\d{1,9}[.)])((?:[ 	][^\\n]*)?(?:\\n|$))`)),hrRegex:at(r=>new RegExp(`^ {0,${r}}((?:-[ 	]*){3,}|(?:_[ 	]*){3,}|(?:\\*[ 	]*){3,})(?:\\n+|$)`)),fencesBeginRegex:at(r=>new RegExp(`^ {0,${r}}(?:\`{3,}(?=[^\`\\n]*(?:\\n|$))|~~~)`)),headingBeginRegex:at(r=>new RegExp(`^ {0,${r}}#{1,6}(?:[ \\t\\n]|$)`)),pedanticHeadingBeginRegex:at(r=>new RegExp(`^ {0,${r}}#`)),htmlBeginRegex:at(r=>new RegExp(`^ {0,${r}}(?:</?(?:${bs})(?:[ \\t]+|\\n|$|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)`,"i")),blockquoteBeginRegex:at(r=>new RegExp(`^ {0,${r}}>`)),nestedContainerMarkers:/^(?: {0,3}(?:(?:[*+-]|\d{1,9}[.)])[ \t]+|>[ \t]?))+/,nestedListMarkerSpace:/^([*+-]|\d{1,9}[.)])[ \t]+/,listTextInterrupt:/^(?:[><]|#{1,6}(?:[ \t]|$)|```|~~~|(?:[*+-]|\d{1,9}[.)])(?:[ \t]|$)|(?:=+|-+)[ \t]*$|(?:[-*_][ \t]*){3,}$)|\|/,orderedListText:/^ {0,3}\d{1,9}[.)][ \t]+[^ \t\n]/},Tl=/^(?:[ \t]*(?:\n|$))+/,_l=/^((?: {4}| {0,3}\t)[^\n]+(?:\n(?:[ \t]*(?:\n|$))*)?)+/,El=/^ {0,3}(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})([^\n]*)(?:\n|$)(?:|([\s\S]*?)(?:\n|$))(?: {0,3}(?:(?=`)\1`*|(?=~)\1~*)[ \t]*(?=\n|$)|$)/,fn=/^ {0,3}((?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/,Cl=/^ {0,3}(#{1,6})(?=[ \t\n]|$)([^\n]*)(?:\n+|$)/,He=/ {0,3}#{1,6}(?:[ \t\n]|$)/,Ao=/ {0,3}(?:[*+-]|\d{1,9}[.)])/,bs="address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|menuitem|meta|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul",ws=v(" {0,3}(?:</?(?:tag)(?:[ \\t]+|\\n|/?>)|<(?:(?:script|pre|style|textarea)(?:[\\s>]|$)|!--)|<\\?|<![A-Za-z]|<!\\[CDATA\\[)").replace("tag",bs).getRegex(),To=/^(?!bull |blockCode|fences|blockquote|heading|html)((?:lineChar|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Rt=(r,e,t=So.listInterruptsParagraph)=>v(r).replace(/listInterrupt/g,t).replace(/bull/g,Ao).replace(/blockCode/g,/(?: {4}| {0,3}\t)/).replace(/fences/g,/ {0,3}(?:`{3,}(?=[^`\n]*(?:\n|$))|~{3,})/).replace(/blockquote/g,/ {0,3}>/).replace(/heading/g,e).replace(/hr/g,/ {0,3}(?:(?:-[\t ]*){3,}|(?:_[ \t]*){3,}|(?:\*[ \t]*){3,})(?:\n+|$)/).replace(/html/g,ws).getRegex(),Rl=Rt(v(To).replace("lineChar",/[^\n]/).getRegex(),He),Pl=/^(?!listInterrupt|fences|blockquote|heading|html)((?:[^\n]|\n(?![ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html))+?)\n {0,3}(=+|-+)[ \t]*(?:\n+|$)/,Il=/^(?:bull |blockCode)/,Ol=/^(?:[ \t]*(?:\n|$)|listInterrupt|fences|blockquote|heading|hr|html)/,Ml=/\n(?:[ \t]*\n|listInterrupt|fences|blockquote|heading|hr|html)/,_={...So,lheadingStartBlocker:Rt(Il,He),lheadingLineInterrupt:Rt(Ol,He),lheadingContInterrupt:Rt(Ml,He)},_o=/^([^\n]+(?:\n(?!hr|heading|lheading|blockquote|fences|list|html|table|[ \t]+\n)[^\n]+)*)/,Ll=/^[^\n]+/,vs=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\\n]|\n(?![ \t]*\n))+/,Nl=v(/^ {0,3}\[(label)\]:[ \t]*(?:\n[ \t]*)?([^<\x00-\x20\x7f][^\x00-\x20\x7f]*|<(?:\\.|[^\n<>\\])*>)(?:(?:[ \t]+(?:\n[ \t]*)?|[ \t]*\n[ \t]*)(title))?[ \t]*(?:\n+|$)/).replace("label",vs).replace("title",/(?:"(?:\\[^\n]|\\(?=\n)|[^"\\\n]|\n(?![ \t]*\n))*"|'(?:\\[^\n]|\\(?=\n)|[^'\\\n]|\n(?![ \t]*\n))*'|\((?:\\[^\n]|\\(?=\n)|[^()\\\n]|\n(?![ \t]*\n))*\))/).getRegex(),jl=v(/^(bull)([ \t][^\n]*?)?(?:\n|$)/).replace(/bull/g,Ao).getRegex(),ys=/<!--(?:-?>|[\s\S]*?(?:-->|$))/,Eo=/[ \t]+[a-zA-Z:_][\w.:-]*(?:[ \t]*=[ \t]*"[^"\n]*"|[ \t]*=[ \t]*'[^'\n]*'|[ \t]*=[ \t]*[^\s"'=<>`]+)?/,ql=v("^ {0,3}(?:<(script|pre|style|textarea)(?:[\\s>]|$)[\\s\\S]*?(?:</(?:script|pre|style|textarea)>[^\\n]*\\n*|$)|comment[^\\n]*(\\n+|$)|<(?=\\?)[\\s\\S]*?(?:\\?>[^\\n]*\\n*|$)|<![A-Z][\\s\\S]*?(?:>[^\\n]*\\n*|$)|<!\\[CDATA\\[[\\s\\S]*?(?:\\]\\]>[^\\n]*\\n*|$)|</?(tag)(?:[ \\t]+|\\n|/?>|$)[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|<(?!(?:script|pre|style|textarea)(?![a-z0-9-]))([a-z][a-z0-9-]*)(?:attribute)*?[ \\t]*/?>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$)|</[a-z][a-z0-9-]*[ \\t]*>(?=[ \\t]*(?:\\n|$))[\\s\\S]*?(?:(?:\\n[ 	]*)+\\n|$))","i").replace("comment",ys).replace("tag",bs).replace("attribute",Eo).getRegex(),gn=(r,e=He,t=!1)=>v(_o).replace("hr",fn).replace("heading",e).replace("|lheading","").replace(t?"table":"|table",t?_.tableHeader:"").replace("blockquote"," {0,3}>").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",r).replace("html",ws).getRegex(),Co=gn(_.listInterruptsParagraph),Ro=gn(_.listInterruptsParagraph,He,!0);function Dl(r){return r===Ro?Co:r}var ks=/ {0,3}(?:[*+-]|\d{1,9}[.)])(?:[ \t]|\n|$)/,Ul=gn(ks),Ki=/ {0,3}> ?(?:(?!blank)(paragraph)|[^\n]*)(?:\n|$)/,Po=r=>v(/^(first)(?:next)*/).replace("first",v(Ki).replace("blank",/[ \t]*(?:\n|$)| {4}/).getRegex()).replace("next",v(Ki).replace("blank",/[ \t]*(?:\n|$)/).getRegex()).replace(/paragraph/g,r).getRegex(),zl=Po(Ul),$s={blockquote:zl,code:_l,def:Nl,fences:El,heading:Cl,hr:fn,html:ql,lheading:Rl,lheadingAfterDef:Rt(Pl,He),list:jl,newline:Tl,paragraph:Co,table:Ct,text:Ll},Bl=v(/ {0,3}<(?:(?!(?:script|pre|style|textarea)(?![a-z0-9-]))[a-z][a-z0-9-]*(?:attribute)*?[ \t]*\/?|\/[a-z][a-z0-9-]*[ \t]*)>[ \t]*(?:\n|$)/,"i").replace("attribute",Eo).getRegex(),Hl=v(/^header(?:\n((?:(?![ \t]*\n|hr|heading|blockquote|code|fences|list|html|tagLine)[^\n]*(?:\n|$))*)\n*|$)/,"i").replace("header",$o).replace("hr",fn).replace("heading",He).replace("blockquote"," {0,3}>").replace("code","(?: {4}| {0,3}	)[^\\n]").replace("fences"," {0,3}(?:`{3,}(?=[^`\\n]*(?:\\n|$))|~~~)[^\\n]*(?:\\n|$)").replace("list",ks).replace("html",ws).replace("tagLine",Bl).getRegex(),Fl={...$s,table:Hl,paragraph:Ro},Io=/ {0,3}#{1,6}(?:\s|$)/,Wl=Rt(v(To).replace("lineChar",/./).getRegex(),Io,/bull /),Vl={...$s,blockquote:Po(gn(ks,Io)),html:v(`^ *(?:comment(?: *\\n|\\s*$)|<(tag)[\\s\\S]+?</\\1>(?: *\\n{2,}|\\s*$)|<tag(?:"[^"]*"|'[^']*'|\\s[^'"/>\\s]*)*?/?>(?: *\\n{2,}|\\s*$))`).replace("comment",ys).replace(/tag/g,"(?!(?:a|em|strong|small|s|cite|q|dfn|abbr|data|time|code|var|samp|kbd|sub|sup|i|b|u|mark|ruby|rt|rp|bdi|bdo|span|br|wbr|ins|del|img)\\b)\\w+(?!:|[^\\w\\s@]*@)\\b").getRegex(),def:/^ *\[([^\]]+)\]: *<?([^\s>]+)>?(?: +(["(][^\n]+[")]))? *(?:\n+|$)/,heading:/^(#{1,6})(.*)(?:\n+|$)/,fences:Ct,lheading:/^(.+?)\n {0,3}(=+|-+) *(?:\n+|$)/,paragraph:v(_o).replace("hr",fn).replace("heading",` *#{1,6} *[^
]`).replace("|table","").replace("blockquote"," {0,3}>").replace("|fences","").replace("|list","").replace("|html","").replace("lheading",Wl).getRegex()},Jl=/^\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/,Kl=/^(`+)([^`]|[^`][\s\S]*?[^`])\1(?!`)/,Oo=/^( {2,}|\\)\n(?![ \t\n]*$)[ \t]*/,Zl=/^(`+|[^`])(?:(?= {2,}\n)|[\s\S]*?(?:(?=[\\<!\[`*_]|\b_|$)|[^ ](?= {2,}\n)))/,Me=/[\p{P}\p{S}]/u,Pt=/[\s\p{P}\p{S}]/u,It=/[^\s\p{P}\p{S}]/u,Gl=v(/^((?![*_])punctSpace)/,"u").replace(/punctSpace/g,Pt).getRegex(),Ql=/[\p{Pi}\p{Ps}"']/u,Mo=/(?!~)[\p{P}\p{S}]/u,Xl=/(?!~)[\s\p{P}\p{S}]/u,Yl=/(?:[^\s\p{P}\p{S}]|~)/u,ec=v(/link|precode-code|html/,"g").replace("link",/\[(?:[^\[\]`]|(?<a>`+)[^`]+\k<a>(?!`))*?\]\((?:\\[\s\S]|[^\\\(\)]|\((?:\\[\s\S]|[^\\\(\)])*\))*\)/).replace("precode-",ps?"(?<!`)()":"(^^|[^`])").replace("code",/(?<b>`+)[^`]+\k<b>(?!`)/).replace("html",/<(?! )(?:[^<>]*?>|(?=[^<>]*<))/).getRegex(),Lo=/^(?:\*+(?:((?!\*)punct)|([^\s*]))?)|^_+(?:((?!_)punct)|([^\s_]))?/,tc=v(Lo,"u").replace(/punct/g,Me).getRegex(),rc=v(Lo,"u").replace(/punct/g,Mo).getRegex(),nc=/^(?:\*+(?:((?!\*)(?!openQuote)punct)|([^\s*]))?)|^_+(?:((?!_)(?!openQuote)punct)|([^\s_]))?/,sc=v(nc,"u").replace(/openQuote/g,Ql).replace(/punct/g,Me).getRegex(),No="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)punctSpace(\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|notPunctSpace(\\*+)(?=notPunctSpace)",ic=v(No,"gu").replace(/notPunctSpace/g,It).replace(/punctSpace/g,Pt).replace(/punct/g,Me).getRegex(),oc=v(No,"gu").replace(/\(\?=\[\\s\]\|\$\)/g,"(?=~*(?:[\\s]|$))").replace(/\(\?=punctSpace\|\$\)/g,"(?=~*(?:punctSpace|$))").replace(/\(\?=notPunctSpace\)/g,`(?=~*${It.source})`).replace(/\(\?=punct\)/g,"(?=~*punct)").replace(/notPunctSpace/g,Yl).replace(/punctSpace/g,Xl).replace(/punct/g,Mo).getRegex(),ac="^[^_*]*?__[^_*]*?\\*[^_*]*?(?=__)|[^*]+(?=[^*])|(?!\\*)punct(\\*+)(?=[\\s]|$)|notPunctSpace(\\*+)(?!\\*)(?=punctSpace|$)|(?!\\*)[\\s](\\*+)(?=notPunctSpace)|[\\s](\\*+)(?!\\*)(?=punct)|(?!\\*)punct(\\*+)(?!\\*)(?=punct)|(?:(?!\\*)punct|notPunctSpace)(\\*+)(?!\\*)(?=notPunctSpace)",lc=v(ac,"gu").replace(/notPunctSpace/g,It).replace(/punctSpace/g,Pt).replace(/punct/g,Me).getRegex(),cc=v("^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)punctSpace(_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)","gu").replace(/notPunctSpace/g,It).replace(/punctSpace/g,Pt).replace(/punct/g,Me).getRegex(),dc="^[^_*]*?\\*\\*[^_*]*?_[^_*]*?(?=\\*\\*)|[^_]+(?=[^_])|(?!_)punct(_+)(?=[\\s]|$)|notPunctSpace(_+)(?!_)(?=punctSpace|$)|(?!_)[\\s](_+)(?=notPunctSpace)|[\\s](_+)(?!_)(?=punct)|(?!_)punct(_+)(?!_)(?=punct)|(?:(?!_)punct|notPunctSpace)(_+)(?!_)(?=notPunctSpace)",uc=v(dc,"gu").replace(/notPunctSpace/g,It).replace(/punctSpace/g,Pt).replace(/punct/g,Me).getRegex(),pc=v(/^~~?(?:((?!~)punct)|[^\s~])/,"u").replace(/punct/g,Me).getRegex(),hc="^[^~]+(?=[^~])|(?!~)punct(~~?)(?=[\\s]|$)|notPunctSpace(~~?)(?!~)(?=punctSpace|$)|(?!~)punctSpace(~~?)(?=notPunctSpace)|[\\s](~~?)(?!~)(?=punct)|(?!~)punct(~~?)(?!~)(?=punct)|notPunctSpace(~~?)(?=notPunctSpace)",fc=v(hc,"gu").replace(/notPunctSpace/g,It).replace(/punctSpace/g,Pt).replace(/punct/g,Me).getRegex(),gc=/\\([!"#$%&'()*+,\-./:;<=>?@\[\]\\^_`{|}~])/g,mc=v(/(`+)(?:[^`]|[^`][\s\S]*?[^`])\1(?!`)|`+|\\(punct)/,"gu").replace(/punct/g,Me).getRegex(),xc=v(/^<(scheme:[^ \x00-\x1f<>]*|email)>/).replace("scheme",/[a-zA-Z][a-zA-Z0-9+.-]{1,31}/).replace("email",/[a-zA-Z0-9.!#$%&'*+/=?^_`{|}~-]+(@)[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?(?:\.[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?)+(?![-_])/).getRegex(),bc=v(ys).replace("(?:-->|$)","-->").getRegex(),wc=v("^comment|^</[a-zA-Z][a-zA-Z0-9-]*\\s*>|^<[a-zA-Z][a-zA-Z0-9-]*(?:attribute)*?\\s*/?>|^<\\?[\\s\\S]*?\\?>|^<![a-zA-Z][\\s\\S]*?>|^<!\\[CDATA\\[[\\s\\S]*?\\]\\]>").replace("comment",bc).replace("attribute",/\s+[a-zA-Z:_][\w.:-]*(?:\s*=\s*"[^"]*"|\s*=\s*'[^']*'|\s*=\s*[^\s"'=<>`]+)?/).getRegex(),jo=/\[(?:\\[\s\S]|[^\[\]\\])*\]/,ln=v(/(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\])|[^\[\]\\`])*?/).replace("brackets",jo).getRegex(),mn=/\\[^ \t\n\x00-\x1f]|\\(?=[ \t\n])|[^ \t\n\x00-\x1f\\()]/,vc=v(/\((?:char)*\)/).replace("char",mn).getRegex(),yc=v(/\((?:char|p1)*\)/).replace("char",mn).replace("p1",vc).getRegex(),kc=v(/\((?:char|p2)*\)/).replace("char",mn).replace("p2",yc).getRegex(),$c=v(/(?!<)(?:char|p3)+/).replace("char",mn).replace("p3",kc).getRegex(),Sc=v(/^!?\[(label)\]\([ \t\n]*(href)(?:(?:[ \t]+(?:\n[ \t]*)?|\n[ \t]*)(title))?[ \t\n]*\)/).replace("label",ln).replace("href",v(/<(?:\\.|[^\n<>\\])*>|bareHref|(?=\))/).replace("bareHref",$c).getRegex()).replace("title",/"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|\((?:\\[\s\S]|[^()\\])*\)/).getRegex(),Ac=v(/^!?\[(label)\]\[(ref)\]/).replace("label",ln).replace("ref",vs).getRegex(),Tc=v(/^!?\[(ref)\](?:\[\])?/).replace("ref",vs).getRegex(),Zi=/(?!\s*\])(?:\\[\s\S]|[^\[\]\\]){1,999}/,_c=v(/(?:[^\[\]\\`]*(?:\[(?:brackets|\\[\s\S]|[^\[\]\\])*\]|\\[\s\S]|`+(?!`)[^`]*?`+(?!`)|``+(?=\]))){0,999}?[^\[\]\\`]*?/).replace("brackets",jo).getRegex(),Ec=v("reflink|nolink(?!\\()","g").replace("reflink",v(/^!?\[(label)\]\[(ref)\]/).replace("label",_c).replace("ref",Zi).getRegex()).replace("nolink",v(/^!?\[(ref)\](?:\[\])?/).replace("ref",Zi).getRegex()).getRegex(),Ss=/[hH][tT][tT][pP][sS]?|[fF][tT][pP]/,Cc=/(?:[\w-]|\\[-_])/,Rc=/\\?\.(?=[a-zA-Z0-9])/,As=v(/(?:char+dot)+char*[a-zA-Z0-9](?!char|dot)/).replace(/char/g,Cc).replace(/dot/g,Rc).getRegex(),Pc=v(/(?:[A-Za-z0-9._+-]|\\[._+-])+(@)domain/).replace("domain",As).getRegex(),Ic=v(/(?:mailto:email|xmpp:email(?:\/[A-Za-z0-9@.]+)?)/).replace(/email/g,/(?:[A-Za-z0-9._+-]|\\[._+-])+@domain/).replace(/domain/g,As).getRegex(),Ts={anyPunctuation:gc,anyPunctuationOutsideCode:mc,autolink:xc,blockSkip:ec,br:Oo,code:Kl,del:Ct,delLDelim:Ct,delRDelim:Ct,emStrongLDelim:tc,emStrongRDelimAst:ic,emStrongRDelimUnd:cc,escape:Jl,link:Sc,nolink:Tc,punctuation:Gl,reflink:Ac,reflinkSearch:Ec,tag:wc,text:Zl,url:Ct},Oc={...Ts,emStrongLDelim:sc,emStrongRDelimAst:lc,emStrongRDelimUnd:uc,link:v(/^!?\[(label)\]\((.*?)\)/).replace("label",ln).getRegex(),reflink:v(/^!?\[(label)\]\s*\[([^\]]*)\]/).replace("label",ln).getRegex()},Mc=/(?:[\w-]+\.){0,10}?[a-zA-Z0-9-]*_(?:[\w-]*\.[\w-]+|[\w-]+|(?=[^\s<]))(?!\.?[\w-])/;function qo(r){return v(/^(?:emailHead[^a-zA-Z0-9](?=emailProtocol)|(`+|~+|[^`~])(?:(?=[`~])|(?= {2,}\n)|emailAhead[\s\S]*?(?:(?=[\\<!\[`*~_]|\b_|protocolStart(?:protocol):\/\/|wwwStart|$)|[^ ](?= {2,}\n)|[^a-zA-Z0-9](?=emailProtocol)emailTail)))/).replace("emailHead",r?/[A-Za-z0-9.+-]+(?=@)|/:"").replace("emailAhead",r?/(?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)|/:"").replace("emailTail",r?/|[^a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-](?=[a-zA-Z0-9.!#$%&'*+\/=?_`{\|}~-]+@)/:"").replace("protocolStart",ps?"(?<![a-zA-Z])":"").replace("protocol",Ss).replace(/emailProtocol/g,/(?:mailto|xmpp):/).replace("wwwStart",ps?"(?<![^\\s*_~(])www\\.":"www\\.").getRegex()}function Do(r){return v(r).replace(/\{2,\}/g,"*").getRegex()}var ar={...Ts,emStrongRDelimAst:oc,emStrongLDelim:rc,delLDelim:pc,delRDelim:fc,url:v(/^emailProtocol|^((?:protocol):\/\/|www\.)(?!invalidDomain)(?:[a-zA-Z0-9\-]+\.?)+[^\s<]*|^email/).replace("invalidDomain",Mc).replace("emailProtocol",Ic).replace("protocol",Ss).replace("email",Pc).getRegex(),del:/^(~~?)(?=[^\s~])((?:\\[\s\S]|[^\\])*?(?:\\[\s\S]|[^\s~\\]))\1(?=[^~]|$)/,text:qo(!0)},Uo={...ar,br:v(Oo).replace("{2,}","*").getRegex(),text:Do(ar.text)},hs={bare:v(/(^|[^A-Za-z0-9._+\\-]|\\(?![._+-]))(?:[A-Za-z0-9._+-]|\\[._+-])+(?=@domain)/,"g").replace("domain",As).getRegex(),urlStart:v(/^(?:(?:protocol):\/\/|www\.[a-zA-Z0-9-]|(?:mailto|xmpp):)/).replace("protocol",Ss).getRegex(),text:qo(!1)},Lc={...hs,text:Do(hs.text)};function Nc(r){if(r.url===ar.url){if(r.text===ar.text)return hs;if(r.text===Uo.text)return Lc}}var ct={normal:$s,gfm:Fl,pedantic:Vl},le={normal:Ts,gfm:ar,breaks:Uo,pedantic:Oc},jc={"&":"&amp;","<":"&lt;",">":"&gt;",'"':"&quot;","'":"&#39;"},Gi=r=>jc[r];function ne(r,e){if(e){if(_.escapeTest.test(r))return r.replace(_.escapeReplace,Gi)}else if(_.escapeTestNoEncode.test(r))return r.replace(_.escapeReplaceNoEncode,Gi);return r}function qc(r){return _.numericCharacterReference.test(r)?r.replace(_.numericCharacterReferenceOrAmpersand,(e,t,n)=>{if(t===void 0&&n===void 0)return"&amp;";let s=t===void 0?Number.parseInt(n,16):Number.parseInt(t,10);return s===0||s>1114111||s>=55296&&s<=57343?"\uFFFD":s===38?"&amp;":String.fromCodePoint(s)}):r}function Qi(r){if(_.unchangedUrl.test(r))return r;try{r=encodeURI(r).replace(_.percentDecode,"%")}catch{return null}return r}function Dc(r){let e=[],t=0;for(let n=r.indexOf("|");n!==-1;n=r.indexOf("|",n+1)){let s=n;for(;s>t&&r[s-1]==="\\";)s--;(n-s)%2||(e.push(r.slice(t,n)),t=n+1)}return e.push(r.slice(t)),e}function fs(r,e){let t=r.includes("\\|"),n=t?Dc(r):r.split("|");if(_.tableContent.test(n[0])||n.shift(),n.length>0&&!_.tableContent.test(n[n.length-1])&&n.pop(),e)for(n.length>e&&(n.length=e);n.length<e;)n.push("");for(let s=0;s<n.length;s++){let i=n[s],o=i.search(_.tableContent);if(o===-1){n[s]="";continue}let a=i.length;for(;!_.tableContent.test(i[a-1]);)a--;let l=i.slice(o,a);n[s]=t?l.replace(_.slashPipe,"|"):l}return n}function we(r,e){let t=r.length;for(;t>0&&r[t-1]===e;)t--;return r.slice(0,t)}function Et(r){let e=r.length;for(;e>0;){let t=r.charCodeAt(e-1);if(t!==32&&t!==9&&t!==10)break;e--}return r.slice(0,e)}function Xi(r){let e=r.length;for(;e>0;){let n=r.charCodeAt(e-1);if(n!==32&&n!==9&&n!==10)break;e--}let t=r.indexOf(`
`,e);return t===-1?r:e===0?"":r.indexOf(`
`,t+1)===-1?r:r.slice(0,t)}function cn(r,e=!1){let t=e?_.multipleSpaceGlobal:_.multipleSpaceTabGlobal,n=r.trim().replace(t," ").toLowerCase();return n.includes("\u0131")?n.split("\u0131").map(s=>s.toUpperCase().toLowerCase()).join("\u0131"):n.toUpperCase().toLowerCase()}function Yi(r,e){if(r.indexOf(e[0])===-1&&r.indexOf(e[1])===-1)return-1;let t=0;for(let n=0;n<r.length;n++)if(r[n]==="\\")n++;else if(r[n]===e[0])t++;else if(r[n]===e[1]&&(t--,t<0))return n;return t>0?-2:-1}var Uc=`?!.,:*_'"~`;function zc(r){return r>=48&&r<=57||r>=65&&r<=90||r>=97&&r<=122}function eo(r,e,t,n){let s=0;for(let i=0;i<e;i++)r[i]===t?s--:r[i]===n&&s++;return s}function Bc(r){let e=r.length,t,n;for(;e>0;){let s=r[e-1];if(s===")"){if(t??=eo(r,e,"(",")"),t<=0)break;t--,e--}else if(s==="]"){if(n??=eo(r,e,"[","]"),n<=0)break;n--,e--}else if(s===";"){let i=e-2;for(;i>=0&&zc(r.charCodeAt(i));)i--;e=i>=0&&i<e-2&&r[i]==="&"?i:e-1}else if(Uc.includes(s))e--;else break}return e}var Ie=new WeakMap,_s=0;function Es(r){let e={"*":-1,_:-1},t=-1,n=r.length;for(let s=0;s<n;s++){let i=r[s];if(i!=="*"&&i!=="_"&&i!=="~")continue;let o=s===0?`
`:r[s-1],a=s+1;for(;a<n&&r[a]===i;)a++;o!==" "&&o!=="	"&&o!==`
`&&o!=="\r"&&o!=="\f"&&(i==="~"?t=s:e[i]=s),s=a-1}return{maskedSrc:r,lastPossibleEmStrongCloserIndex:e,lastPossibleDelCloserIndex:t}}function to(r){let e={"*":[],_:[]},t={"*":[],_:[]},n=r.length;for(let i=0;i<n;i++){let o=r[i];if(o!=="*"&&o!=="_")continue;let a=i===0?`
`:r[i-1],l=i+1;for(;l<n&&r[l]===o;)l++;a!==" "&&a!=="	"&&a!==`
`&&a!=="\r"&&a!=="\f"&&(e[o].push(i),t[o].push(l-i)),i=l-1}let s={"*":[],_:[]};for(let i of["*","_"]){let o=t[i],a=new Array(o.length),l=0;for(let c=o.length-1;c>=0;c--)l+=o[c],a[c]=l;s[i]=a}return{closerRunStarts:e,closerCharSuffix:s}}function Hc(r,e,t,n){let s=e===void 0?{}:Es(e);t&&(s.tag=t),n&&(s.code=n,_s++);let i=Ie.get(r);i?i.push(s):Ie.set(r,[s])}function Fc(r){let e=Ie.get(r);e&&(e.pop()?.code&&_s--,e.length===0&&Ie.delete(r))}function zo(r,e,t){let n=Ie.get(r)?.at(-1);return n?.maskedSrc===e?n.lastPossibleEmStrongCloserIndex[t]:Es(e).lastPossibleEmStrongCloserIndex[t]}function Wc(r,e,t,n){let s=Ie.get(r)?.at(-1),i;s&&s.maskedSrc===e?(s.closerRunIndex||(s.closerRunIndex=to(e)),i=s.closerRunIndex):i=to(e);let o=i.closerRunStarts[t],a=0,l=o.length;for(;a<l;){let c=a+l>>>1;o[c]<n?a=c+1:l=c}return a<o.length?i.closerCharSuffix[t][a]:0}function Bo(r,e){let t=Ie.get(r)?.at(-1);return t?.maskedSrc===e?t.lastPossibleDelCloserIndex:Es(e).lastPossibleDelCloserIndex}function Ho(r,e){let t=Ie.get(r)?.at(-1)?.tag;return t&&t.currentSrc===e?t:void 0}function Cs(r,e){let t=r.lastGt??=r.src.lastIndexOf(">");if(t<=e)return!1;let n=r.src,s=n.charCodeAt(e+1);return s===63?(r.lastPiEnd??=n.lastIndexOf("?>"))>=e+2:s===33?n.charCodeAt(e+2)===45&&n.charCodeAt(e+3)===45?(r.lastCommentEnd??=n.lastIndexOf("-->"))>=e+2:n.startsWith("<![CDATA[",e)?(r.lastCdataEnd??=n.lastIndexOf("]]>"))>=e+9:t>=e+3:!0}function Vc(r,e){if(_s===0)return;let t=Ie.get(r)?.at(-1)?.code;return t&&t.currentSrc===e?t:void 0}function Rs(r,e){let t=e;for(;r.charCodeAt(t)===96;)t++;return t-e}function Fo(r,e,t){for(;(e=r.indexOf("`",e))!==-1;){let n=Rs(r,e);if(n===t)return e;e+=n}return-1}function dn(r,e=0){let t=e,n="";for(let s of r)if(s==="	"){let i=4-t%4;n+=" ".repeat(i),t+=i}else n+=s,t++;return n}function Wo(r,e,t){let n=t.blockquoteFenceClose.exec(r)?.[1];return n&&n[0]===e[0]&&n.length>=e.length}function Jc(r,e){let t=0,n=0;for(;r[n]===" "||r[n]==="	";){let s=r[n]==="	"?4-t%4:1;if(t+s>e)return t<e?" ".repeat(t+s-e)+r.slice(n+1):r.slice(n);t+=s,n++}return r.slice(n)}function Kc(r){let e="",t=0;for(let n=0;n<r.length;n++){let s=r[n],i="",o=0,a=0,l=0,c=0,u=0;for(;u<s.length&&l<c+4;u++)if(s[u]===" "||s[u]==="	")l+=s[u]===" "?1:4-l%4;else if(s[u]===">"&&(!e||o<t))i+=" ".repeat(l-i.length)+">",l++,o++,a=u+1,c=l+ +(s[a]===" "||s[a]==="	");else break;o!==t&&(e="");let d=o?i+" ".repeat(l-i.length)+s.slice(u):s,g=d.slice(c);if(e){if(!Wo(g,e,_)){s[a]==="	"&&i.length%4!==3&&(i+=" ".repeat(4-i.length%4),a++),r[n]=i+s.slice(a);continue}e=""}else{if(_.blockquoteListItemStart.test(g))break;e=_.blockquoteFenceOpen.exec(g)?.[1]??"",t=o}r[n]=d}}var Ps=le.normal.tag,Vo=le.normal.autolink,Jo=le.normal.code,ro=le.normal.anyPunctuationOutsideCode;function Ko(r,e,t,n){if(t===Jo){let i=Rs(r,e);if(!n.has(i)){let o=Fo(r,e+i,i);if(o!==-1)return o+i-1;n.add(i)}return e+i-1}let s=t.exec(r.slice(e));return s?e+s[0].length-1:e}function Zc(r,e){if(!r.includes("\\")||!r.includes("\\[")&&!r.includes("\\]"))return r;let t="",n=0,s;for(let i=0;i<r.length;i++){if(r[i]==="\\"&&r[i+1]!==void 0){(r[i+1]==="["||r[i+1]==="]")&&(t+=r.slice(n,i)+r[i+1],n=i+2),i++;continue}r[i]==="`"&&(i=Ko(r,i,e.inline.code,s??=new Set))}return n===0?r:t+r.slice(n)}function no(r,e,t,n,s){let i=e.href,o=e.title||null,a=Zc(r[1],s),l=r[0].charAt(0)==="!",c=n.state.inLink,u=n.state.linkEmitted,d=n.state.inRawBlock;n.state.inLink=!0,n.state.linkEmitted=!1;let g,f=!1,x=!1;try{g=n.inlineTokens(r[1]),f=n.state.linkEmitted,x=!0}finally{n.state.linkEmitted=u,n.state.inLink=c,(l||!x)&&(n.state.inRawBlock=d)}if(!l){if(f){n.state.inRawBlock=d;return}n.state.linkEmitted=!0}return{type:l?"image":"link",raw:t,href:i,title:o,text:a,tokens:g}}function Gc(r,e,t,n){let s=t.other.indentCodeCompensation.exec(r);if(s===null)return e;let i=s[1].length;return e.split(`
`).map(o=>{let a=t.other.beginningSpace.exec(o);if(a===null)return o;let[l]=a,c=l.indexOf("	");if(c!==-1&&c<i){if(n)return" ".repeat(4-i)+o.slice(c+1);if(r[i]==="~")return o}return o.slice(Math.min(l.length,i))}).join(`
`)}function Yr(r,e,t){return r.includes("	")?r.replace(t.leadingSpaceTab,n=>dn(n,e)):r}function en(r){let e=r.indexOf(`
`);return e<0?r:r.slice(0,e)}function tn(r,e,t){let n=e.listTextInterrupt.exec(r);return!n||t&&n[0]==="|"}function so(r,e,{other:t}){if(r==="?")return r;if(r)return Wo(e,r,t)?"":r;let n=0;for(;n<3&&e[n]===" ";)n++;return e[n]==="<"||e[n]===">"||t.blockquoteListItemStart.test(e)?"?":e[n]!=="`"&&e[n]!=="~"?"":t.blockquoteFenceOpen.exec(e)?.[1]??""}function Qc(r,e,t,n,s){let i=t.split(`
`),o=0,a=0;for(let l of r){if(!e.startsWith(l.raw,o))return;let c=a,u=l.raw.split(`
`);if(o+=l.raw.length,a+=u.length-1,l.type!=="code"||l.codeBlockStyle==="indented")continue;let d=u.at(-1)?u:u.slice(0,-1),g=s.blockquoteFenceOpen.exec(d[0])?.[1],f=s.blockquoteFenceClose.exec(d.at(-1))?.[1];if(!g)continue;let x=s.indentCodeCompensation.exec(l.raw)?.[1].length??0,y=i.slice(c+1,c+d.length-(f?.[0]===g[0]&&f.length>=g.length?1:0));if(!y.some(w=>w.includes("	")))continue;let p=y.map(w=>Jc(w,n+x)).join(`
`);l.text=!p||p.endsWith(`
`)?p+`
`:p}}function io(r,e,t){let n=r,s=0,i=r.startsWith(" >")?1:0,o=!0,a;for(;!e.test(n)&&(a=t.other.nestedBlockMarker.exec(n));){let c=r.length-n.length+a[0].search(t.other.nonSpaceChar);o&&(s+=c-i,i=c),o=r[c]!==">",n=n.slice(a[0].length),o||(i=r.length-n.length)}let l=r.search(t.other.nonSpaceChar);return l>1&&r[l]===">"?[n,-1]:[n,o?s+r.length-n.length+n.search(t.other.nonSpaceChar)-i:s]}function oo(r,e){return e.orderedListText.test(r)&&!e.listInterruptsParagraph.test(r)}function Xc(r,e,t){let n="",s;for(;s=t.other.nestedListMarkerSpace.exec(r);){let i=dn(s[0],e);if(n+=i,e+=i.length,r=r.slice(s[0].length),i.length-s[1].length>4)break}return n+r}function ao(r,e,t,n,s){if(!e.includes("<"))return!1;let i=n.inline.tag===Ps,o=n.inline.autolink===Vo,a=i||o?Ho(s,r)??{src:r,currentSrc:r}:void 0,l=a?a.src.length-r.length:0,c=a?a.lastGt??=a.src.lastIndexOf(">"):0;if(i&&o&&c<=l+t)return!1;let u;for(let d=0;d<e.length;d++){if(e[d]==="\\"){d++;continue}if(e[d]==="`"){d=Ko(e,d,n.inline.code,u??=new Set);continue}if(e[d]!=="<")continue;let g=l+t+d;if(i&&o&&c<=g)return!1;let f=r.slice(t+d),x=(!i||Cs(a,g)?n.inline.tag.exec(f):null)||(!o||c>g?n.inline.autolink.exec(f):null);if(x){if(x[0].length>e.length-d)return!0;d+=x[0].length-1}}return!1}function un(r){if(!r)return!1;let e=r.length-1;for(;e>=0&&r[e].type==="space";){if(r[e].raw.includes(`
`))return!1;e--}let t=r[e];return!t||t.raw.endsWith(`
`)?!1:t.type==="paragraph"||t.type==="text"||t.type==="def"?!0:t.type==="list"?un(t.items.at(-1)?.tokens):t.type==="blockquote"?un(t.tokens):!1}var lo=new WeakMap;function co(r,e){if(r.ahead&&(r.ahead.left-=e)<0)throw new Error}function Yc(r,e,t,n){let{state:s,inlineQueue:i,tokens:o}=r,{links:a}=o;t.left-=e.length,t.depth++,r.state={...s,top:!1,lineColumn:n,ahead:t},r.inlineQueue=[],o.links=Object.create(null);try{return un(r.blockTokens(e,[]))}catch{return!0}finally{r.state=s,r.inlineQueue=i,o.links=a,t.depth--}}function uo(r,e){return r.includes("	")&&r.split(`
`).some(t=>e.tableDelimiterRow.test(t.trimStart().replace(e.nestedContainerMarkers,"")))}function rn(r,e){return e?.lineColumn?.(r.length-r.indexOf(`
`)-1)===-1}function nn(r,e){if(!r||!e.other.tableDelimiter.test(r[2]))return;let t=fs(r[1]),n=fs(r[2]);if(t.length===n.length)return[t,n]}var ed=new Set(["code","heading","hr","html","table"]),Y=class Zo{options;rules;lexer;constructor(e){this.options=e||Oe}space(e){let t=this.rules.block.newline.exec(e);if(t&&t[0].length>0)return{type:"space",raw:t[0]}}code(e){let t=this.lexer?.state.lastToken?.type;if(!this.options.pedantic&&(t==="def"||this.options.gfm&&(t==="paragraph"||t==="text")))return;let n=this.rules.block.code.exec(e);if(n){let s=this.options.pedantic?n[0]:Xi(n[0]).replace(this.rules.other.codeTrailingBlankLine,""),i=s.replace(this.rules.other.codeRemoveIndent,"");return{type:"code",raw:s,codeBlockStyle:"indented",text:i}}}fences(e){let t=this.rules.block.fences.exec(e);if(t){let n=t[0],s=Gc(n,t[3]||"",this.rules,this.lexer.state.top&&!this.lexer.state.inBlockquote);t[3]!==void 0&&(s===""||s.endsWith(`
`))&&(s+=`
`);let i=t[2];if(i){let o=0,a=i.length;for(;o<a&&(i[o]===" "||i[o]==="	");)o++;for(;a>o&&(i[a-1]===" "||i[a-1]==="	");)a--;i=i.slice(o,a).replace(this.rules.inline.anyPunctuation,"$1")}return{type:"code",raw:n,lang:i,text:s}}}heading(e){let t=this.rules.block.heading.exec(e);if(t){let n;if(this.options.pedantic)n=t[2].trim(),this.rules.other.endingHash.test(n)&&(n=we(n,"#").trim());else{if(n=Et(t[2]),this.rules.other.endingHash.test(n)){let s=we(n,"#");(!s||this.rules.other.endingSpaceTabChar.test(s))&&(n=Et(s))}n=n.replace(this.rules.other.leadingSpaceTab,"")}return{type:"heading",raw:we(t[0],`
`),depth:t[1].length,text:n,tokens:this.lexer.inline(n)}}}hr(e){let t=this.rules.block.hr.exec(e);if(t)return{type:"hr",raw:we(t[0],`
`)}}blockquote(e){let t=this.rules.block.blockquote.exec(e);if(t){let n=we(t[0],`
`).split(`
`),s=n.length,i=[],o=[],{pedantic:a,gfm:l}=this.options,c=l&&!a,{state:u}=this.lexer,{other:d}=this.rules,{top:g,lineColumn:f,inBlockquote:x,lastToken:y}=u,p=t[0].includes("	"),w=f&&p?new Map:void 0,E=0,S=0,q=0,k,b="";co(u,t[0].length),u.inBlockquote=!0,u.lineColumn=w&&(C=>w.get(E-1-C)??0);try{for(;S<s;){let C=k?s:S;for(;C<s&&!d.blockquoteStart.test(n[C])&&!(C>S&&c&&d.tableDelimiterRow.test(n[C]));)C++;for(;C<s&&d.blockquoteStart.test(n[C]);)C++;let U=n.slice(S,C);p&&!k&&g&&!x&&Kc(U);let $=q;for(let R=0;R<U.length;R++){let O=U[R];if(O[0]===">"||d.blockquoteStart.test(O)){let ee=O.indexOf(">")+1;O=O.slice(ee);let he=O[0]===" "||O[0]==="	";if(p){let I=(f?.(e.length-$)??0)+ee;O[0]==="	"&&k?.type!=="blockquote"&&(O=Yr(O,I,d)),w?.set(E,I+Number(he))}he&&(O=O.slice(1))}else!k&&R&&d.listSetextUnderline.test(O)?O="    "+O.trimStart():k?.type==="list"&&c&&d.tableDelimiterRow.test(O)&&(O=O.trimStart());$+=n[S+R].length+1,E+=O.length+1,U[R]=O}let A=U.join(`
`);if(k){let R=k.raw+b,O=R+`
`+A;u.lastToken=o.at(-1),u.top=g;let ee=this[k.type](O);o.push(ee);let he=ee.raw.slice(R.length).split(`
`).length-1;if(k.type==="blockquote"){O.slice(ee.raw.length)===`
`&&(he=U.length);let I=i.pop();i.push(I.slice(0,Math.max(0,I.length-b.length-k.text.length))+ee.text)}for(let I=0;I<he;I++){let ve=n[S++];q+=ve.length+1,k.type==="list"&&i.push(d.blockquoteStart.test(ve)?U[I]:ve)}if(k=void 0,S===s||!d.blockquoteStart.test(n[S]))break;continue}if(S=C,q=$,i.push(A),u.top=!0,u.lastToken=y,this.lexer.blockTokens(A,o,!0),C===s)break;let T=o.length-1;if(b="",!a)for(;o[T]?.type==="space";)b=o[T--].raw+b;let J=o[T]?.type;if(ed.has(J)||J==="list"&&!a&&!un(o[T].items.at(-1)?.tokens))break;(J==="blockquote"||J==="list")&&(k=o[T],o.length=T)}}finally{u.lineColumn=f,u.top=g,u.inBlockquote=x,u.lastToken=y}return{type:"blockquote",raw:e.slice(0,q-1),tokens:o,text:i.join(`
`)}}}list(e){let{block:t,other:n}=this.rules,s=t.list.exec(e);if(s){let{state:i,inlineQueue:o}=this.lexer,{pedantic:a,gfm:l}=this.options,c=l&&!a,u=i.lastToken?.type;if(!a&&(u==="text"||u==="def")&&!n.listInterruptsParagraph.test(e))return;let d=e,g=s[1].trim(),f=g.length>1,x={type:"list",raw:"",ordered:f,start:f?+g.slice(0,-1):"",loose:!1,items:[]},y=n.listItemRegex(f?"\\d{1,9}\\"+g.slice(-1):a?"[*+-]":"\\"+g),{lineColumn:p,top:w,ahead:E}=i,S=[],q=!1,k=!this.options.pedantic&&this.fences===Zo.prototype.fences&&!this.options.extensions?.block?.length,b=[];for(;e&&(s=y.exec(e))&&!t.hr.test(e);){let $="",A,T=0,J=!1,R=p?.(e.length)??0,O=e;e=e.slice(s[0].length);let ee=en(s[2]),he=s[1].length,I=a?dn(ee,he):Yr(ee,R+he,n),ve=n.blankLine.test(I),z=ve?en(e):"",fr=ve?1:I.search(n.nonSpaceChar);fr>4&&(fr=1);let te=a?2:he+fr;if(a?$=I.replace(n.leadingSpaceTab,""):ve||(I=I.slice(fr),i.top&&!i.inBlockquote&&I.includes("	")&&(I=Xc(I,te,this.rules)),$=I),ve&&n.blankLine.test(z))do e=e.slice(z.length+1),z=en(e);while(e&&n.blankLine.test(z));else if(e){let gr=n.nextBulletRegex(te),ht=n.hrRegex(te),ei=n.fencesBeginRegex(te),ti=(a?n.pedanticHeadingBeginRegex:n.headingBeginRegex)(te),ri=n.htmlBeginRegex(te),Oa=n.blockquoteBeginRegex(te),Fe=!1,j=a?-2:-1,ft=0,ce=0,ni=!1,si=!0,mr=0,xr="";for(;e;){let Nn=en(e);if(z=a?Nn.replace(n.listReplaceNesting,"  "):Nn,gr.test(z)||Oa.test(z)||ei.test(z)||ti.test(z)||ri.test(z)||ht.test(z))break;let We=a?z:Yr(z,0,n),gt=We.search(n.nonSpaceChar);if(gt>=te||n.blankLine.test(z))$+=`
`+We.slice(te),Fe=!1;else{if(ve)break;let fe=c&&n.tableDelimiterRow.test(z);if(!a&&!Fe){let de=!1,xe="";for(let X of $.slice(mr).split(`
`)){if(xr=so(xr,X,this.rules),j===-2)continue;let W=X.search(n.nonSpaceChar),jt=(j===-1||ce<0)&&!si;if(si=W<0,mr+=X.length+1,xe&&(W<0||W>=j)){xe=so(xe,X.slice(j),this.rules);continue}if(xe="",fe&&W<0&&j>0&&!ft){de=!0;continue}if(de&&W>=j+4)continue;if(de=!1,W<0){j=-1;continue}let se=X.slice(W);if(fe&&(ce=-1),j>=0){let be=ce>=0?ce:j;if(W>=be+4||tn(se,n,fe)||fe&&n.blockquoteListItemStart.test(se)&&!n.listInterruptsParagraph.test(se)||W>=j&&ce===j&&oo(se,n)||ni&&W>=be&&se[0]===">"&&oo(se.replace(n.blockquoteSetextReplace2,""),n))continue}j=-1;let ie=fe?dn(X,R+te):X,[Te,ii]=ie.includes("	")?[ie,W]:io(ie,ht,this.rules),vr=Te.search(n.nonSpaceChar);if(vr<0)continue;let qt=Te.slice(vr);if(vr<4&&tn(qt,n,fe)){j=ie.length-qt.length;let be=ie.indexOf(">");fe&&be>=0&&be<j&&(j=be),ft=Te===ie?j+4:0,ce=ii,ni=be===ii&&ie.lastIndexOf(">",j)===be,(jt&&se[0]!==">"&&!n.listInterruptsParagraph.test(se)||t.def.test(qt)||fe&&(ie.includes("|")||ie.includes(">")))&&(ce=-1)}else if(fe&&Te!==ie&&!n.blockquoteStart.test(ie)){if(qt[0]==="<"){let be=Te+$.slice(mr-1);t.html.exec(be)?.[0]===be&&(xe="?")}else xe=n.blockquoteFenceOpen.exec(Te)?.[1]??"";j=ie.length-Te.length,ft=0,de=!0}else vr<4&&"`~<".includes(qt[0])&&(j=-2)}if(xe||xr&&xr!=="?")break;if(n.onlyMarkers.test(I)&&(E?E.depth<2:td(this))){let X=Et($),W=2*$.length+100,jt=E?0:lo.get(o)??2e4,se=E??{left:W+jt-T,depth:0};if(X.length<=se.left){let ie=Yc(this.lexer,X,se,A||fe||c&&uo(X,n)?Te=>A?.has(X.length-Te)?-1:R+te:void 0);if(E||(T=W-Math.max(se.left-jt,0),se.left<jt&&lo.set(o,Math.max(se.left,0))),!ie){J=!!fe&&X.includes("	");break}}}de&&(j=-1)}let Ve=I;if(!a&&!$.includes(`
`)&&!I.includes("	")&&([Ve]=io(I,ht,this.rules),n.blankLine.test(Ve)))break;let jn=!Fe&&Ve.replace(n.tabCharGlobal,"    ").search(n.nonSpaceChar)>=4;if(!Fe){if(jn&&j<0||ei.test(Ve)||ti.test(Ve)||ri.test(Ve)||ht.test(Ve))break;if(!a){let de=I.replace(n.nestedContainerMarkers,"");if(t.fences.test(de)||t.heading.test(de)||t.hr.test(de))break}}let Ma=!a&&n.listSetextUnderline.test(z)&&(jn||Fe||!z.includes("	")&&t.lheading.test(`${I}
${z}`)),br=We.slice(gt),wr=Ma?" ".repeat(jn?ft:j>=0&&!ft?0:4)+z.trimStart():z;if(fe)(A??=new Set).add($.length+1),wr=z.trimStart();else if(j>=0&&!ft&&ce>=0&&gt>=4&&ce+4<=gt+te)wr=!l&&j>ce&&tn(br,n)?br:" ".repeat(Math.max(ce+4,j>ce?gt:0))+br;else{let de=!a&&!Fe&&We.startsWith("    ")?t.list.exec(I):null;if(de?.[2]){let xe=de[1].length,X=Yr(de[2],xe,n),W=X.search(n.nonSpaceChar);W>0&&W<=4&&!n.nestedBlockMarker.test(X.slice(W))&&gt>=xe+W&&n.listInterruptsParagraph.test(We.slice(xe+W))&&(wr=`    ${We}`)}tn(br,n)||(ce=-1)}$+=`
`+wr,mr=$.length+1,Fe=!0}ve=n.blankLine.test(z),e=e.slice(Nn.length+1),I=We.slice(te)}}let Ys=O.slice(0,O.length-e.length);if(x.loose||(x.loose=q,q=n.doubleBlankLine.test(Ys)),A||J||c&&uo($,n)){let gr=x.items.length;S[gr]=ht=>A?.has(x.items[gr].text.length-ht)?-1:R+te}x.items.push({type:"list_item",raw:Ys,task:!!l&&n.listIsTask.test($),loose:!1,text:$,tokens:[]}),k&&b.push(te)}let C=x.items.at(-1);if(C)C.raw=Et(C.raw),C.text=Et(C.text);else return;if(x.raw=Et(d.slice(0,d.length-e.length)),E&&e)return x;let U=[];for(let $=E?x.items.length-1:0;$<x.items.length;$++){let A=x.items[$];i.top=!1,U.push(o.length),i.lineColumn=S[$];try{co(i,A.text.length),A.tokens=this.lexer.blockTokens(A.text,[])}finally{i.lineColumn=p,i.top=w}if(E)return x;if(k&&A.raw.includes("	")&&A.tokens.some(T=>T.type==="code")&&Qc(A.tokens,A.text,A.raw,b[$],n),!x.loose){for(let T of A.tokens)if(T.type==="space"&&n.anyLine.test(T.raw)){x.loose=!0;break}}}for(let $=0;$<x.items.length;$++){let A=x.items[$],T=A.tokens[0];if(A.task&&(T?.type==="text"||T?.type==="paragraph")){A.text=A.text.replace(n.listReplaceTask,""),T.raw=T.raw.replace(n.listReplaceTask,""),T.text=T.text.replace(n.listReplaceTask,"");for(let R=U[$];R<o.length;R++)if(o[R].tokens===T.tokens){o[R].src=o[R].src.replace(n.listReplaceTask,"");break}let J=n.listTaskCheckbox.exec(A.raw);if(J){let R={type:"checkbox",raw:J[0]+" ",checked:J[0][1]==="x"||J[0][1]==="X"};A.checked=R.checked,x.loose?T.tokens?(T.raw=R.raw+T.raw,T.text=R.raw+T.text,T.tokens.unshift(R)):A.tokens.unshift({type:"paragraph",raw:R.raw,text:R.raw,tokens:[R]}):A.tokens.unshift(R)}}else A.task&&(A.task=!1);if(x.loose){A.loose=!0;for(let J of A.tokens)J.type==="text"&&(J.type="paragraph")}}return x}}html(e){let t=this.rules.block.html.exec(e);if(t){let n=this.lexer.state.lastToken?.type;if(!this.options.pedantic&&(n==="paragraph"||n==="text"||n==="def")&&!this.rules.other.htmlBeginRegex(4).test(e))return;let s=Xi(t[0]),i=s===t[0]?s:s+`
`;return{type:"html",block:!0,raw:s,pre:t[1]==="pre"||t[1]==="script"||t[1]==="style",text:i}}}def(e){let t=this.rules.block.def.exec(e);if(t){if(!this.rules.other.startAngleBracket.test(t[2])&&Yi(t[2],"()")!==-1)return;let n=cn(t[1],this.options.pedantic),s=t[2]?t[2].replace(this.rules.other.hrefBrackets,"$1").replace(this.rules.inline.anyPunctuation,"$1"):"",i=t[3]?t[3].substring(1,t[3].length-1).replace(this.rules.inline.anyPunctuation,"$1"):t[3];return{type:"def",tag:n,raw:we(t[0],`
`),href:s,title:i}}}table(e){let{block:t,other:n}=this.rules,s;if(this.options.gfm&&!this.options.pedantic){let d=e.includes(`
`)&&n.tableHeader.exec(e);if(!d)return;if(s=nn(d,this.rules),!s||rn(e,this.lexer?.state)){this.lexer&&(this.lexer.state.rejectedTable=d[0]);return}}let i=t.table.exec(e);if(!i||(s??=nn(i,this.rules),!s))return;let[o,a]=s,l=i[3]&&n.tableContent.test(i[3])?i[3].replace(n.tableRowBlankLine,"").split(`
`):[],c=a.map(d=>n.tableAlignRight.test(d)?"right":n.tableAlignCenter.test(d)?"center":n.tableAlignLeft.test(d)?"left":null),u=(d,g)=>d.map((f,x)=>({text:f,tokens:this.lexer.inline(f),header:g,align:c[x]}));return{type:"table",raw:we(i[0],`
`),header:u(o,!0),align:c,rows:l.map(d=>u(fs(d,o.length),!1))}}lheading(e){let{block:t,other:n}=this.rules,s=(!this.options.pedantic&&this.lexer?.state.lastToken?.type==="def"?t.lheadingAfterDef:t.lheading).exec(e);if(s){if(this.options.gfm&&!this.options.pedantic&&n.tableDelimiter.test(s[1]))for(let o=0,a;(a=s[1].indexOf(`
`,o))>=0;o=a+1){let l=n.tableHeader.exec(s[1].slice(o));if(l&&!rn(e.slice(o),this.lexer?.state)){if(nn(l,this.rules)){this.lexer&&(this.lexer.state.lheadingTableStop=e.length-o);return}break}}let i=s[1].trim();return!this.options.pedantic&&i.includes(`
`)&&(i=i.replace(n.setextContinuationIndent,`
`)),{type:"heading",raw:we(s[0],`
`),depth:s[2].charAt(0)==="="?1:2,text:i,tokens:this.lexer.inline(i)}}}paragraph(e){let{block:t,other:n}=this.rules,s=this.lexer.state.rejectedTable,i=(s&&e.startsWith(s)?Dl(t.paragraph):t.paragraph).exec(e);if(i){let o=i[1].endsWith(`
`)?i[1].slice(0,-1):i[1],a=o.indexOf(`
`)===-1&&o.charCodeAt(0)>32?o:o.replace(n.leadingSpaceTabGlobal,"");return{type:"paragraph",raw:i[0],text:a,tokens:this.lexer.inline(a)}}}text(e){let{block:t,other:n}=this.rules,s=t.text.exec(e);if(s){let i=this.lexer?.state,o=this.options.gfm&&!this.options.pedantic,a=n.textIndentedContinuation.exec(e.slice(s[0].length))?.[0]??"",l=s[0]+a;if(a&&o){let u=l.lastIndexOf(`
`),d=e.slice(u+1);nn(n.tableHeader.exec(d),this.rules)&&!rn(d,i)&&(l=l.slice(0,u))}let c=l;return o&&(a||rn(e,i)||i?.lastToken?.type==="text"&&(i.inBlockquote||t.code.test(l)))?c=l.replace(n.leadingSpaceTabGlobal,""):a&&(c=s[0]+a.replace(n.codeRemoveIndent,"")),{type:"text",raw:l,text:c,tokens:this.lexer.inline(c)}}}escape(e){if(e.charCodeAt(0)!==92)return;let t=this.rules.inline.escape.exec(e);if(t)return{type:"escape",raw:t[0],text:t[1]}}tag(e){if(e.charCodeAt(0)!==60)return;if(this.rules.inline.tag===Ps){let n=Ho(this,e);if(n&&!Cs(n,n.src.length-e.length))return}let t=this.rules.inline.tag.exec(e);if(t)return!this.lexer.state.inLink&&this.rules.other.startATag.test(t[0])?this.lexer.state.inLink=!0:this.lexer.state.inLink&&this.rules.other.endATag.test(t[0])&&(this.lexer.state.inLink=!1),!this.lexer.state.inRawBlock&&this.rules.other.startPreScriptTag.test(t[0])?this.lexer.state.inRawBlock=!0:this.lexer.state.inRawBlock&&this.rules.other.endPreScriptTag.test(t[0])&&(this.lexer.state.inRawBlock=!1),{type:"html",raw:t[0],inLink:this.lexer.state.inLink,inRawBlock:this.lexer.state.inRawBlock,block:!1,text:t[0]}}link(e){if(this.lexer.state.linkParenPossible===!1)return;let t=e.charCodeAt(0);if(t!==91&&t!==33)return;let n=this.rules.inline.link.exec(e);if(n){let s=n[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&ao(e,n[1],s,this.rules,this))return;let i=n[2];if(!this.options.pedantic&&this.rules.other.startAngleBracket.test(i)){if(!this.rules.other.endAngleBracket.test(i))return;let c=we(i.slice(0,-1),"\\");if((i.length-c.length)%2===0)return}else{let c=Yi(n[2],"()");if(c===-2)return;if(c>-1){let u=(n[0].charAt(0)==="!"?5:4)+n[1].length+c;n[2]=n[2].substring(0,c),n[0]=n[0].substring(0,u).trim(),n[3]=""}}let o=we(n[0].slice(0,-1),"\\");if((n[0].length-o.length)%2===0)return;let a=n[2],l="";if(this.options.pedantic){let c=this.rules.other.pedanticHrefTitle.exec(a);c&&(a=c[1],l=c[3])}else l=n[3]?n[3].slice(1,-1):"";return this.options.pedantic&&(a=a.trim()),this.rules.other.startAngleBracket.test(a)&&(this.options.pedantic&&!this.rules.other.endAngleBracket.test(i.trim())?a=a.slice(1):a=a.slice(1,-1)),no(n,{href:a&&a.replace(this.rules.inline.anyPunctuation,"$1"),title:l&&l.replace(this.rules.inline.anyPunctuation,"$1")},n[0],this.lexer,this.rules)}}reflink(e,t){let n=e.charCodeAt(0);if(n!==91&&n!==33)return;let s;if((s=this.rules.inline.reflink.exec(e))||(s=this.rules.inline.nolink.exec(e))){let i=s[0].charAt(0)==="!"?2:1;if(!this.options.pedantic&&ao(e,s[1],i,this.rules,this))return;let o=t[cn(s[2]||s[1],this.options.pedantic)];if(!o){let a=s[0].charAt(0);return this.lexer.state.inRawBlock?{type:"text",raw:a,text:a,escaped:!0}:{type:"text",raw:a,text:a}}return no(s,o,s[0],this.lexer,this.rules)}}emStrong(e,t,n=""){let s=e[0];if(s!=="*"&&s!=="_")return;let i=t.length-e.length,o=zo(this,t,s);if(o<=i)return;let a=this.rules.inline.emStrongLDelim.exec(e);if(!a||!a[1]&&!a[2]&&!a[3]&&!a[4])return;let l=n===s,c=i;for(;!this.options.pedantic&&c>0&&t[c-1]===s;)c--;let u=[...t.slice(Math.max(0,c-2),c)].at(-1)??"",d=u==="*"||u==="_"||this.rules.inline.punctuation.test(u);c<i&&(n=u);let g=c<i?d:n==="*"||n==="_"||this.rules.inline.punctuation.test(n);if(a[4]&&this.rules.other.unicodeAlphaNumeric.test(n))return;let f=a[1]||a[3]||"";if(!f||!n||g){let x=[...a[0]].length-1,y,p,w=x,E=0,S=0,q=0,k=0,b=s==="*"?"_":"*",C=i-c+x,U=!this.options.pedantic&&!!u.trim()&&(!!f||s==="*"&&!d),$=s==="*"?this.rules.inline.emStrongRDelimAst:this.rules.inline.emStrongRDelimUnd,A=i+x;if(o<A)return;t=t.slice(-1*e.length+x);let T=o-A;for($.lastIndex=0;(a=$.exec(t))!==null&&!(a.index>T);){if(y=a[1]||a[2]||a[3]||a[4]||a[5]||a[6],!y)continue;p=[...y].length;let J=p>w-x,R=p<=S&&!!((q+p)%3||!(q%3||p%3));if(R){for(;k<a.index&&t[k]!==b;)k++;R=k>=a.index}if(a[3]||a[4]){w+=p;continue}else if((a[5]||a[6]||U&&J)&&C%3&&!((C+p)%3)){if(l&&(a[5]||a[6]))break;R?(E-=p,S-=p):(E+=p,!this.options.pedantic&&(a[5]||a[6])&&(S+=p,q=p));continue}if(R&&w<=p){if(p!==S||$.lastIndex>T)break;S=0,E-=p,T=t.indexOf(s,$.lastIndex);continue}if(w-=p,J&&(S=0),w>0)continue;p=Math.min(p,p+w+E);let O=[...a[0]][0].length,ee=e.slice(0,x+a.index+O+p);if(Math.min(x,p)%2){let I=ee.slice(1,-1);return{type:"em",raw:ee,text:I,tokens:this.lexer.inlineTokens(I)}}let he=ee.slice(2,-2);return{type:"strong",raw:ee,text:he,tokens:this.lexer.inlineTokens(he)}}}}codespan(e){if(e.charCodeAt(0)!==96)return;let t=this.rules.inline.code===Jo?Vc(this,e):void 0,n=t?Rs(e,0):0;if(t?.unclosed?.has(n))return;let s=this.rules.inline.code.exec(e);if(!s){t&&(t.unclosed??=new Set).add(n);return}let i=s[2].replace(this.rules.other.newLineCharGlobal," "),o=this.rules.other.nonSpaceChar.test(i),a=this.rules.other.startingSpaceChar.test(i)&&this.rules.other.endingSpaceChar.test(i);return o&&a&&(i=i.substring(1,i.length-1)),{type:"codespan",raw:s[0],text:i}}br(e){let t=e.charCodeAt(0);if(t!==32&&t!==92&&t!==10)return;let n=this.rules.inline.br.exec(e);if(n)return{type:"br",raw:n[0]}}del(e,t,n=""){if(e.charCodeAt(0)!==126)return;let s=t.length-e.length,i=Bo(this,t);if(i<=s)return;let o=this.rules.inline.delLDelim.exec(e);if(o&&(!o[1]||!n||n==="*"||n==="_"||s>0&&t[s-1]==="_"||this.rules.inline.punctuation.test(n))){let a=[...o[0]].length-1,l,c,u=a,d=this.rules.inline.delRDelim,g=s+a;if(i<g)return;t=t.slice(-1*e.length+a);let f=i-g;for(d.lastIndex=0;(o=d.exec(t))!==null&&!(o.index>f);){if(l=o[1]||o[2]||o[3]||o[4]||o[5]||o[6],!l||(c=[...l].length,c!==a))continue;if(o[3]||o[4]){u+=c;continue}if(u-=c,u>0)continue;c=Math.min(c,c+u);let x=[...o[0]][0].length,y=e.slice(0,a+o.index+x+c),p=y.slice(a,-a);return{type:"del",raw:y,text:p,tokens:this.lexer.inlineTokens(p)}}}}autolink(e){if(e.charCodeAt(0)!==60)return;let t=this.rules.inline.autolink.exec(e);if(t){let n,s;return t[2]==="@"?(n=t[1],s="mailto:"+n):(n=t[1],s=n),{type:"link",raw:t[0],text:n,href:s,autolink:!0,tokens:[{type:"text",raw:n,text:n}]}}}url(e){let t;if(t=this.rules.inline.url.exec(e)){let n=t[2]==="@",s=n?t[0]:t[0].slice(0,Bc(t[0])),i=!t[1]&&s.includes("\\")?s.replace(this.rules.inline.anyPunctuation,"$1"):s,o=i;return n?o="mailto:"+i:t[1]==="www."&&(o="http://"+i),{type:"link",raw:s,text:i,href:o,autolink:!0,tokens:[{type:"text",raw:i,text:i}]}}}inlineText(e){return Go(e,this.rules.inline.text,this.lexer.state.inRawBlock)}},{prototype:pe}=Y,gs={space:pe.space,code:pe.code,fences:pe.fences,heading:pe.heading,hr:pe.hr,blockquote:pe.blockquote,list:pe.list,html:pe.html,def:pe.def,table:pe.table,lheading:pe.lheading,paragraph:pe.paragraph,text:pe.text},pn={};function td(r){let{lexer:e}=r,t=e.options?.extensions;if(e.tokenizer!==r||t?.block?.length||t?.startBlock?.length||e.blockTokens!==pn.blockTokens||e.inline!==pn.inline)return!1;for(let n in gs){let s=n;if(r[s]!==gs[s])return!1}return!0}function Go(r,e,t){let n=e.exec(r);if(n)return{type:"text",raw:n[0],text:t?n[0]:qc(n[0]),escaped:t}}var po=9,ho=10,ir=32,fo=33,rd=35,or=42,nd=43,go=45,sd=48,id=57,sn=60,od=62,ad=70,ld=72,on=91,mo=92,cs=95,xo=96,cd=102,dd=104,ud=109,pd=119,hd=120,an=126,fd={...ct.normal},gd={...ct.gfm},md={...ct.pedantic},xd={...le.normal},bd={...le.gfm},wd={...le.breaks},vd={...le.pedantic},yd=le.normal.blockSkip,N={...gs,emStrong:Y.prototype.emStrong,del:Y.prototype.del,escape:Y.prototype.escape,tag:Y.prototype.tag,link:Y.prototype.link,reflink:Y.prototype.reflink,codespan:Y.prototype.codespan,br:Y.prototype.br,autolink:Y.prototype.autolink,url:Y.prototype.url,inlineText:Y.prototype.inlineText};function kd(r){if(!r)return!1;for(let e in r)if(Object.hasOwn(r,e))return!0;return!1}function $d(r){let{backtickRunOrEscape:e}=_,t=new Set,n="",s=0,i;for(e.lastIndex=0;i=e.exec(r);){let o=i.index,a=i[0].length;if(i[1])n+=r.slice(s,o)+"+".repeat(a),s=o+a;else if(!t.has(a)){let l=Fo(r,o+a,a);l===-1?t.add(a):(n+=r.slice(s,o+a)+r.slice(o+a,l).replaceAll("`","+"),s=l,e.lastIndex=l+a)}}return n+r.slice(s)}var ds=new WeakSet;function bo(r,e,t){let n=t||Oe,s=n.tokenizer;if(e&&r.includes("\r")&&(r=r.replace(_.carriageReturn,`
`)),!s&&!n.extensions&&!n.hooks?.emStrongMask){let c=new G(t);return e?c.inlineTokens(r):c.lex(r)}let i=s?.lexer,o=s?.options,a=s?.rules,l=new G(t);ds.add(l);try{return e?l.inlineTokens(r):l.lex(r)}finally{ds.delete(l),s&&i&&o&&a&&ds.has(i)&&(s.lexer=i,s.options=o,s.rules=a)}}var G=class{tokens;options;state;inlineQueue;tokenizer;#e;#t=!1;constructor(r){this.tokens=[],this.tokens.links=Object.create(null),this.options=r||Oe,this.options.tokenizer=this.options.tokenizer||new Y,this.tokenizer=this.options.tokenizer,this.tokenizer.options=this.options,this.tokenizer.lexer=this,this.inlineQueue=[],this.state={inLink:!1,inRawBlock:!1,linkEmitted:!1,linkParenPossible:!0,top:!0,inBlockquote:!1};let e={other:_,block:ct.normal,inline:le.normal};this.options.pedantic?(e.block=ct.pedantic,e.inline=le.pedantic):this.options.gfm&&(e.block=ct.gfm,this.options.breaks?e.inline=le.breaks:e.inline=le.gfm),this.tokenizer.rules=e}#r(r,e){let t=r===this.#e?this.#t:r.raw.endsWith(`
`);r.raw+=(t?"":`
`)+e,this.#e=r,this.#t=e.length>0?e.endsWith(`
`):!0}static get rules(){return{block:ct,inline:le}}static lex(r,e){return bo(r,!1,e)}static lexInline(r,e){return bo(r,!0,e)}lex(r){r.includes("\r")&&(r=r.replace(_.carriageReturn,`
`)),this.blockTokens(r,this.tokens);for(let e=0;e<this.inlineQueue.length;e++){let t=this.inlineQueue[e];this.state.inRawBlock=!1,this.state.inLink=!1,this.inlineTokens(t.src,t.tokens)}return this.inlineQueue=[],this.tokens}blockTokens(r,e=[],t=!1){let n=this.tokenizer;n.lexer=this;let s=this.state.lastToken,i=this.state.top,o=this.options.pedantic;o&&(r=r.replace(_.tabCharGlobal,"    ").replace(_.spaceLine,""));let a=!1,l=0,c=1/0,u,d=this.options.gfm&&!o,g=d&&n.paragraph===N.paragraph,f=n.rules.block,x=o?md:this.options.gfm?gd:fd,y=f.newline===x.newline&&f.code===x.code&&f.fences===x.fences&&f.heading===x.heading&&f.hr===x.hr&&f.blockquote===x.blockquote&&f.list===x.list&&f.html===x.html&&f.def===x.def&&f.table===x.table&&f.lheading===x.lheading&&f.lheadingAfterDef===x.lheadingAfterDef&&f.text===x.text&&n.space===N.space&&n.code===N.code&&n.fences===N.fences&&n.heading===N.heading&&n.hr===N.hr&&n.blockquote===N.blockquote&&n.list===N.list&&n.html===N.html&&n.def===N.def&&n.table===N.table&&n.lheading===N.lheading;for(;r;){if(r.length<c)c=r.length;else{this.#l(r.charCodeAt(0));break}this.state.lastToken=e.at(-1);let p;if(this.options.extensions?.block?.some(b=>(p=b.call({lexer:this},r,e))?(r=r.substring(p.raw.length),e.push(p),a=!1,!0):!1))continue;let w=0,E=0,S=0;if(y)if(E=r.charCodeAt(0),E===ir){for(w=1;w<4&&r.charCodeAt(w)===ir;)w++;S=w<4?r.charCodeAt(w):ir}else S=E;if((!y||E===ho||E===ir||E===po)&&(p=n.space(r))){r=r.substring(p.raw.length);let b=e.at(-1);p.raw.length===1&&b!==void 0?(b.raw+=p.raw,b===this.#e&&(this.#t=p.raw===`
`)):(e.push(p),a=!1);continue}if((!y||w===4||S===po)&&(p=n.code(r))){r=r.substring(p.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+we(p.text,`
`).replace(_.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&p.raw.includes(`
`)&&_.lheadingContInterrupt.test(p.raw)&&(a=!1)):(e.push(p),a=!1);continue}if((!y||!o&&w<4&&(S===xo||S===an))&&(p=n.fences(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&S===rd)&&(p=n.heading(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&(S===go||S===cs||S===or))&&(p=n.hr(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&S===od)&&(p=n.blockquote(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||w<4&&(S===or||S===nd||S===go||S>=sd&&S<=id))&&(p=n.list(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||(o?w===4||S===sn:w<4&&S===sn))&&(p=n.html(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if((!y||(o?w===4||S===on:w<4&&S===on))&&(p=n.def(r))){r=r.substring(p.raw.length);let b=e.at(-1);b?.type==="paragraph"||b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+p.raw.replace(_.leadingSpaceTabGlobal,""),this.inlineQueue.at(-1).src=b.text,a&&p.raw.includes(`
`)&&_.lheadingContInterrupt.test(p.raw)&&(a=!1)):(this.tokens.links[p.tag]||(this.tokens.links[p.tag]={href:p.href,title:p.title}),e.push(p),a=!1);continue}let q;if((!y||d&&(q=r.indexOf(`
`)!==-1))&&(p=n.table(r))){r=r.substring(p.raw.length),e.push(p),a=!1;continue}if(a&&r.length<l&&(a=!1,l=0),!a&&(!y||(q??r.indexOf(`
`)!==-1))){if(p=n.lheading(r)){r=r.substring(p.raw.length),e.push(p),l=0;continue}this.state.lheadingTableStop?(l=this.state.lheadingTableStop,this.state.lheadingTableStop=void 0):l=0}let k=r;if(this.options.extensions?.startBlock){let b=1/0,C=r.slice(1),U;this.options.extensions.startBlock.forEach($=>{U=$.call({lexer:this},C),typeof U=="number"&&U>=0&&(b=Math.min(b,U))}),b<1/0&&b>=0&&(k=r.substring(0,b+1))}if(this.state.top&&(p=n.paragraph(k))){let b=e.at(-1);(t||b===u&&g)&&b?.type==="paragraph"?(this.#r(b,p.raw),b.text+=`
`+p.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text,u=b):(e.push(p),u=p),t=k.length!==r.length,r=r.substring(p.raw.length),a=!1;continue}if(p=n.text(r)){r=r.substring(p.raw.length),r.indexOf(`
`,1)!==-1&&!o&&y&&n.text===N.text&&(a?_.lheadingLineInterrupt.test(p.raw)&&(a=!1):!_.lheadingStartBlocker.test(p.raw)&&!_.lheadingLineInterrupt.test(p.raw)&&(a=!0));let b=e.at(-1);b?.type==="text"?(this.#r(b,p.raw),b.text+=`
`+p.text,this.inlineQueue.pop(),this.inlineQueue.at(-1).src=b.text):e.push(p);continue}if(r){this.#l(r.charCodeAt(0));break}}return this.state.top=i,this.state.rejectedTable=void 0,this.state.lastToken=s,e}inline(r,e=[]){return this.inlineQueue.push({src:r,tokens:e}),e}#s(r){if(!r.includes("["))return!1;let e=this.tokenizer.rules.inline.link;for(let t of r.matchAll(this.tokenizer.rules.inline.blockSkip))if(e.test(t[0])&&r.charAt(t.index-1)!=="!")return!0;for(let t of r.matchAll(this.tokenizer.rules.inline.reflinkSearch)){let n=t[0],s=n.lastIndexOf("[");if(!(n.charAt(0)==="!"||!Object.hasOwn(this.tokens.links,cn(n.slice(s+1,-1),this.options.pedantic)))&&!(s>1&&this.#s(n.slice(1,s-1))))return!0}return!1}inlineTokens(r,e=[]){this.tokenizer.lexer=this;let t=this.state.linkParenPossible;this.state.linkParenPossible=r.includes(")");try{return this.#i(r,e)}finally{this.state.linkParenPossible=t}}#i(r,e){let t=r.includes("*")||r.includes("_")||r.includes("~"),n=r.indexOf("<"),s=n!==-1&&r.indexOf("<",n+1)!==-1?{src:r,currentSrc:r}:void 0,i=r.includes("\\`")?{currentSrc:r}:void 0,o=this.tokenizer,a=o.emStrong===N.emStrong&&o.del===N.del,l=a&&o.escape===N.escape&&o.tag===N.tag&&o.link===N.link&&o.reflink===N.reflink&&o.codespan===N.codespan&&o.br===N.br&&o.autolink===N.autolink,c=o.rules.inline,u=this.options.pedantic?vd:this.options.gfm?this.options.breaks?wd:bd:xd,d=l&&c.escape===u.escape&&c.tag===u.tag&&c.link===u.link&&c.reflink===u.reflink&&c.nolink===u.nolink&&c.emStrongLDelim===u.emStrongLDelim&&c.code===u.code&&c.br===u.br&&c.delLDelim===u.delLDelim&&c.autolink===u.autolink,g=t||this.options.hooks?.emStrongMask||!a||c.emStrongLDelim!==u.emStrongLDelim||c.delLDelim!==u.delLDelim?this.#c(r,i!==void 0,s):r;if(!t&&!s&&!i)return this.#o(r,g,e,!1,d);let f=t&&d&&!this.options.extensions?.inline?.length&&o.url===N.url&&o.inlineText===N.inlineText;Hc(o,t?g:void 0,s,i);try{return this.#o(r,g,e,f,d,s,i)}finally{Fc(o)}}#n(r,e){let t=r.at(-1);t?.type==="text"&&!!t.escaped===this.state.inRawBlock?(t.raw+=e,t.text+=e):r.push({type:"text",raw:e,text:e,escaped:this.state.inRawBlock})}#o(r,e,t,n,s,i,o){let a=this.tokenizer,l=a.url===N.url&&a.inlineText===N.inlineText&&Nc(a.rules.inline),c=r.length,u=l&&r.includes("@")?r.matchAll(l.bare):void 0,d=u?.next().value,g=!1,f="",x=1/0,y=-1;for(;r;){if(i&&(i.currentSrc=r),o&&(o.currentSrc=r),r.length<x)x=r.length;else{this.#l(r.charCodeAt(0));break}g||(f=""),g=!1;let p;if(this.options.extensions?.inline?.some(k=>(p=k.call({lexer:this},r,t))?(r=r.substring(p.raw.length),t.push(p),!0):!1))continue;let w=r.charCodeAt(0);if((!s||w===mo)&&(p=a.escape(r))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===sn)&&(p=a.tag(r))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===on||w===fo)&&(p=a.link(r))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===on||w===fo)&&(p=a.reflink(r,this.tokens.links))){r=r.substring(p.raw.length);let k=t.at(-1);p.type==="text"&&k?.type==="text"&&!!k.escaped==!!p.escaped?(k.raw+=p.raw,k.text+=p.text):t.push(p);continue}if(n&&(w===or||w===cs)){let k=w===or?"*":"_",b=e.length-r.length,C=zo(a,e,k);if(C<=b||b>=y){let U=!1;if(k==="_"&&u&&!this.state.inLink){for(;d&&d.index+d[0].length<=b;)d=u.next().value;U=!!d&&d.index+d[1].length<=b}if(!U){let $=1;for(;$<r.length&&r.charCodeAt($)===w;)$++;if(C<=b){this.#n(t,r.substring(0,$)),r=r.substring($),f=k,g=!0;continue}if(y=b+$,$>2){let A=Wc(a,e,k,b+$),T=$-A;if(T>0){this.#n(t,r.slice(0,T)),r=r.slice(T),k!=="_"&&(f=k),g=!0;continue}}}}}else if(n&&w===an){let k=e.length-r.length;if(Bo(a,e)<=k){let b=1;for(;b<r.length&&r.charCodeAt(b)===an;)b++;this.#n(t,r.substring(0,b)),r=r.substring(b),f="~",g=!0;continue}}if((!s||w===or||w===cs)&&(p=a.emStrong(r,e,f))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===xo)&&(p=a.codespan(r))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===ir||w===mo||w===ho)&&(p=a.br(r))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===an)&&(p=a.del(r,e,f))){r=r.substring(p.raw.length),t.push(p);continue}if((!s||w===sn)&&(p=a.autolink(r))){r=r.substring(p.raw.length),t.push(p);continue}let E=1/0,S=1/0;if(u&&!this.state.inLink){let k=c-r.length;for(;d&&d.index+d[0].length<=k;)d=u.next().value;d&&(E=d.index+d[1].length-k,S=d.index+d[0].length-k)}if(!this.state.inLink&&(!l||E<=0||(w===dd||w===ld||w===cd||w===ad||w===pd||w===ud||w===hd)&&l.urlStart.test(r))&&(p=a.url(r))){r=r.substring(p.raw.length),t.push(p);continue}let q=r;if(this.options.extensions?.startInline){let k=1/0,b=r.slice(1),C;this.options.extensions.startInline.forEach(U=>{C=U.call({lexer:this},b),typeof C=="number"&&C>=0&&(k=Math.min(k,C))}),k<1/0&&k>=0&&(q=r.substring(0,k+1))}if(E>0&&S<q.length&&(q=q.slice(0,E)),p=l?Go(q,l.text,this.state.inRawBlock):a.inlineText(q),p){if(r=r.substring(p.raw.length),p.raw.slice(-1)!=="_"){let b=p.raw,C=b.charCodeAt(b.length-1);f=C>=56320&&C<=57343&&b.length>=2&&b.charCodeAt(b.length-2)>=55296&&b.charCodeAt(b.length-2)<=56319?b.slice(-2):b.slice(-1)}g=!0;let k=t.at(-1);k?.type==="text"&&!!k.escaped==!!p.escaped?(k.raw+=p.raw,k.text+=p.text):t.push(p);continue}if(r){this.#l(r.charCodeAt(0));break}}return t}#a(r,e,t){let{blockSkip:n,tag:s,autolink:i}=this.tokenizer.rules.inline,o=s===Ps,a=i===Vo,l=t&&r!==e,c="",u=0,d;for(n.lastIndex=0;d=n.exec(r);){let g=d.index+(d[2]?d[2].length:0),f=d.index+d[0].length,x=d.groups?.b;if(x&&e[f-x.length-1]==="`"){n.lastIndex=g+x.length;continue}if(r.charAt(g)==="<"){let y=!o||!t||Cs(t,g),p=!a||!t||d[0]!=="<"||l&&(t.lastGt??=e.lastIndexOf(">"))>g;if(!y&&!p){n.lastIndex=g+1;continue}let w=e.slice(g),E=y&&s.exec(w)||p&&i.exec(w);if(!E){n.lastIndex=g+1;continue}f=g+E[0].length,n.lastIndex=f}c+=r.slice(u,g)+"["+"a".repeat(f-g-2)+"]",u=f}return c+r.slice(u)}#c(r,e,t){let n=r;if(kd(this.tokens.links)&&r.includes("[")){let o=this.tokenizer.rules.inline.reflinkSearch,a=l=>{let c="",u=0,d,g=o.lastIndex;for(o.lastIndex=0;d=o.exec(l);){let f=d[0],x=d.index+(f.charAt(0)==="!"?1:0),y=0;for(;l[x-y-1]==="\\";)y++;if(y%2===1){o.lastIndex=x+1;continue}let p=f.lastIndexOf("[");if(!Object.hasOwn(this.tokens.links,cn(f.slice(p+1,-1),this.options.pedantic)))continue;let w="["+"a".repeat(f.length-2)+"]";if(p>1&&f.charAt(0)!=="!"){let E=f.slice(1,p-1),S=o.lastIndex;o.lastIndex=0;let q=this.#s(E);o.lastIndex=S,q&&(w="["+a(E)+"]["+"a".repeat(f.length-p-2)+"]",o.lastIndex=S)}c+=l.slice(u,d.index)+w,u=d.index+f.length}return o.lastIndex=g,c+l.slice(u)};n=a(n)}let s=this.tokenizer.rules.inline,{anyPunctuationOutsideCode:i}=s;return e&&i===ro?n=$d(n):(i!==ro||n.includes("\\")||n.includes("`"))&&(n=n.replace(i,(o,a,l)=>l?"+".repeat(o.length):a?a+o.slice(a.length,-a.length).replaceAll("`","+")+a:o)),(s.blockSkip!==yd||n.includes("[")||n.includes("`")||n.includes("<"))&&(n=this.#a(n,r,t)),n=this.options.hooks?.emStrongMask?.call({lexer:this},n)??n,n}#l(r){let e="Infinite loop on byte: "+r;if(this.options.silent)console.error(e);else throw new Error(e)}};pn.blockTokens=G.prototype.blockTokens;pn.inline=G.prototype.inline;function ms(r,e=!1){let t;for(let n=0;n<r.length;n++){let s=r[n],i=s;if(s.type==="codespan"||s.type==="escape"||e&&s.type==="text"){let o=ne(s.text,!0);o!==s.text&&(i={...s,text:o})}else if(s.type==="link"&&s.autolink){let o=ne(s.text,!0),a=s.tokens,l=a&&(a.length===1&&a[0].type==="text"&&a[0].text===s.text?o!==s.text?[{...a[0],text:o}]:a:ms(a,!0));(o!==s.text||l!==a)&&(i=l!==a?{...s,text:o,tokens:l}:{...s,text:o})}else if("tokens"in s&&s.tokens){let o=ms(s.tokens,e);o!==s.tokens&&(i={...s,tokens:o})}i!==s?(t||(t=r.slice(0,n)),t.push(i)):t&&t.push(s)}return t||r}var hn=class{options;parser;constructor(r){this.options=r||Oe}space(r){return""}code({text:r,lang:e,escaped:t}){let n=(e||"").trim().match(_.notSpaceStart)?.[0],s=r?r.replace(_.endingNewline,"")+`
`:"";return n?'<pre><code class="language-'+ne(n)+'">'+(t?s:ne(s,!0))+`</code></pre>
`:"<pre><code>"+(t?s:ne(s,!0))+`</code></pre>
`}blockquote({tokens:r}){return`<blockquote>
${this.parser.parse(r)}</blockquote>
`}html({text:r}){return r}def(r){return""}heading({tokens:r,depth:e}){return`<h${e}>${this.parser.parseInline(r)}</h${e}>
`}hr(r){return`<hr>
`}list(r){let e=r.ordered,t=r.start,n="";for(let o=0;o<r.items.length;o++){let a=r.items[o];n+=this.listitem(a)}let s=e?"ol":"ul",i=e&&t!==1?' start="'+t+'"':"";return"<"+s+i+`>
`+n+"</"+s+`>
`}listitem(r){return`<li>${this.parser.parse(r.tokens)}</li>
`}checkbox({checked:r}){return"<input "+(r?'checked="" ':"")+'disabled="" type="checkbox"> '}paragraph({tokens:r}){return`<p>${this.parser.parseInline(r)}</p>
`}table(r){let e="",t="";for(let s=0;s<r.header.length;s++)t+=this.tablecell(r.header[s]);e+=this.tablerow({text:t});let n="";for(let s=0;s<r.rows.length;s++){let i=r.rows[s];t="";for(let o=0;o<i.length;o++)t+=this.tablecell(i[o]);n+=this.tablerow({text:t})}return n&&(n=`<tbody>${n}</tbody>`),`<table>
<thead>
`+e+`</thead>
`+n+`</table>
`}tablerow({text:r}){return`<tr>
${r}</tr>
`}tablecell(r){let e=this.parser.parseInline(r.tokens),t=r.header?"th":"td";return(r.align?`<${t} align="${r.align}">`:`<${t}>`)+e+`</${t}>
`}strong({tokens:r}){return`<strong>${this.parser.parseInline(r)}</strong>`}em({tokens:r}){return`<em>${this.parser.parseInline(r)}</em>`}codespan({text:r}){return`<code>${ne(r,!0)}</code>`}br(r){return"<br>"}del({tokens:r}){return`<del>${this.parser.parseInline(r)}</del>`}link({href:r,title:e,text:t,tokens:n,autolink:s}){let i=s?ne(t,!0):this.parser.parseInline(n),o=Qi(r);if(o===null)return i;r=ne(o,s);let a='<a href="'+r+'"';return e&&(a+=' title="'+ne(e)+'"'),a+=">"+i+"</a>",a}image({href:r,title:e,text:t,tokens:n}){n&&(t=this.parser.parseInline(ms(n),this.parser.textRenderer));let s=Qi(r);if(s===null)return ne(t);r=s;let i=`<img src="${ne(r)}" alt="${ne(t)}"`;return e&&(i+=` title="${ne(e)}"`),i+=">",i}text(r){return"tokens"in r&&r.tokens?this.parser.parseInline(r.tokens):"escaped"in r&&r.escaped?r.text:ne(r.text)}},Is=class{parser;strong({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}em({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}codespan({text:r}){return r}del({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}html({text:r}){return r}text({text:r}){return r}link({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}image({text:r,tokens:e}){return e?this.parser.parseInline(e,this):r}br(){return`
`}checkbox({raw:r}){return r}},us=new WeakSet;function wo(r,e,t){let n=(t||Oe).renderer,s=n?.parser,i=n?.options,o=new me(t);if(!n)return e?o.parseInline(r):o.parse(r);us.add(o);try{return e?o.parseInline(r):o.parse(r)}finally{us.delete(o),s&&i&&us.has(s)&&(n.parser=s,n.options=i)}}var me=class{options;renderer;textRenderer;constructor(r){this.options=r||Oe,this.options.renderer=this.options.renderer||new hn,this.renderer=this.options.renderer,this.renderer.options=this.options,this.renderer.parser=this,this.textRenderer=new Is,this.textRenderer.parser=this}static parse(r,e){return wo(r,!1,e)}static parseInline(r,e){return wo(r,!0,e)}parse(r){this.renderer.parser=this;let e=this.options.extensions?.renderers,t="";for(let n=0;n<r.length;n++){let s=r[n];if(e&&Object.hasOwn(e,s.type)&&e[s.type]){let o=s,a=e[o.type].call({parser:this},o);if(a!==!1||!["space","hr","heading","code","table","blockquote","list","checkbox","html","def","paragraph","text"].includes(o.type)){t+=a===!1?"":a??"";continue}}let i=s;switch(i.type){case"space":{t+=this.renderer.space(i);break}case"hr":{t+=this.renderer.hr(i);break}case"heading":{t+=this.renderer.heading(i);break}case"code":{t+=this.renderer.code(i);break}case"table":{t+=this.renderer.table(i);break}case"blockquote":{t+=this.renderer.blockquote(i);break}case"list":{t+=this.renderer.list(i);break}case"checkbox":{t+=this.renderer.checkbox(i);break}case"html":{t+=this.renderer.html(i);break}case"def":{t+=this.renderer.def(i);break}case"paragraph":{t+=this.renderer.paragraph(i);break}case"text":{t+=this.renderer.text(i);break}default:{let o='Token with "'+i.type+'" type was not found.';if(this.options.silent)return console.error(o),"";throw new Error(o)}}}return t}parseInline(r,e=this.renderer){e.parser=this;let t=this.options.extensions?.renderers,n="";for(let s=0;s<r.length;s++){let i=r[s];if(t&&Object.hasOwn(t,i.type)&&t[i.type]){let a=t[i.type].call({parser:this},i);if(a!==!1||!["escape","html","link","image","checkbox","strong","em","codespan","br","del","text"].includes(i.type)){n+=a===!1?"":a??"";continue}}let o=i;switch(o.type){case"escape":{n+=e.text(o);break}case"html":{n+=e.html(o);break}case"link":{n+=e.link(o);break}case"image":{n+=e.image(o);break}case"checkbox":{n+=e.checkbox(o);break}case"strong":{n+=e.strong(o);break}case"em":{n+=e.em(o);break}case"codespan":{n+=e.codespan(o);break}case"br":{n+=e.br(o);break}case"del":{n+=e.del(o);break}case"text":{n+=e.text(o);break}default:{let a='Token with "'+o.type+'" type was not found.';if(this.options.silent)return console.error(a),"";throw new Error(a)}}}return n}},lt=class{options;block;constructor(r){this.options=r||Oe}static passThroughHooks=new Set(["preprocess","postprocess","processAllTokens","emStrongMask"]);static passThroughHooksRespectAsync=new Set(["preprocess","postprocess","processAllTokens"]);preprocess(r){return r}postprocess(r){return r}processAllTokens(r){return r}emStrongMask(r){return r}provideLexer(r=this.block){return r?G.lex:G.lexInline}provideParser(r=this.block){return r?me.parse:me.parseInline}},Sd=new Set(["options","parser"]),Ad=new Set(["options","rules","lexer"]),Td=new Set(["options","block"]);function Be(r,e){if(Array.isArray(e))for(let t=0;t<e.length;t++)r.push(e[t]);else r.push(e)}var _d=class{#e=0;defaults=xs();options=this.setOptions;parse=this.#t(!0);parseInline=this.#t(!1);Parser=me;Renderer=hn;TextRenderer=Is;Lexer=G;Tokenizer=Y;Hooks=lt;constructor(...r){this.use(...r)}walkTokens(r,e){return this.walkTokensWithExtensions(r,e,this.defaults.extensions)}walkTokensWithExtensions(r,e,t){let n=[];for(let s of r)switch(Be(n,e.call(this,s)),s.type){case"table":{let i=s;for(let o of i.header)Be(n,this.walkTokensWithExtensions(o.tokens,e,t));for(let o of i.rows)for(let a of o)Be(n,this.walkTokensWithExtensions(a.tokens,e,t));break}case"list":{let i=s;Be(n,this.walkTokensWithExtensions(i.items,e,t));break}default:{let i=s,o=t?.childTokens&&Object.hasOwn(t.childTokens,i.type)?t.childTokens[i.type]:void 0;o?o.forEach(a=>{if(i[a]){let l=i[a].flat(1/0);Be(n,this.walkTokensWithExtensions(l,e,t))}}):i.tokens&&Be(n,this.walkTokensWithExtensions(i.tokens,e,t))}}return n}use(...r){return r.forEach(e=>{let t={...e};if(t.async=this.defaults.async||t.async||!1,e.extensions){let n=this.defaults.extensions||{renderers:Object.create(null),childTokens:Object.create(null)};e.extensions.forEach(s=>{if(!s.name)throw new Error("extension name required");if("renderer"in s&&s.renderer){let i=s.renderer,o=n.renderers[s.name];o?n.renderers[s.name]=function(...a){let l=i.apply(this,a);return l===!1&&(l=o.apply(this,a)),l}:n.renderers[s.name]=i}if("tokenizer"in s&&s.tokenizer){if(!s.level||s.level!=="block"&&s.level!=="inline")throw new Error("extension level must be 'block' or 'inline'");let i=n[s.level];i?i.unshift(s.tokenizer):n[s.level]=[s.tokenizer],s.start&&(s.level==="block"?n.startBlock?n.startBlock.push(s.start):n.startBlock=[s.start]:s.level==="inline"&&(n.startInline?n.startInline.push(s.start):n.startInline=[s.start]))}"childTokens"in s&&s.childTokens&&(n.childTokens[s.name]=s.childTokens)}),t.extensions=n}else"extensions"in t&&delete t.extensions;if(e.renderer){let n=this.defaults.renderer||new hn(this.defaults);for(let s in e.renderer){if(!(s in n)||s in Object.prototype)throw new Error(`renderer '${s}' does not exist`);if(Sd.has(s))continue;let i=s,o=e.renderer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let c=o.apply(n,l);return c===!1&&(c=a.apply(n,l)),c===!1?"":c??""}}t.renderer=n}else"renderer"in t&&delete t.renderer;if(e.tokenizer){let n=this.defaults.tokenizer||new Y(this.defaults);for(let s in e.tokenizer){if(!(s in n)||s in Object.prototype)throw new Error(`tokenizer '${s}' does not exist`);if(Ad.has(s))continue;let i=s,o=e.tokenizer[i];if(o===void 0)continue;let a=n[i];n[i]=(...l)=>{let c=o.apply(n,l);return c===!1&&(c=a.apply(n,l)),c}}t.tokenizer=n}else"tokenizer"in t&&delete t.tokenizer;if(e.hooks){let n=this.defaults.hooks||new lt;for(let s in e.hooks){if(!(s in n)||s in Object.prototype)throw new Error(`hook '${s}' does not exist`);if(Td.has(s))continue;let i=s,o=e.hooks[i];if(o===void 0)continue;let a=n[i];if(lt.passThroughHooks.has(s)){let l=lt.passThroughHooksRespectAsync.has(s);n[i]=function(c){let u=(this&&typeof this=="object"?"options"in this&&this.options?this:"lexer"in this?this.lexer?.options?.hooks:void 0:void 0)??n;if(l&&u.options.async)return(async()=>{let g=await o.call(u,c);return a.call(u,g)})();let d=o.call(u,c);return a.call(u,d)}}else n[i]=function(...l){let c=this&&typeof this=="object"&&this.options?this:n;if(c.options.async)return(async()=>{let d=await o.apply(c,l);return d===!1&&(d=await a.apply(c,l)),d})();let u=o.apply(c,l);return u===!1&&(u=a.apply(c,l)),u}}t.hooks=n}else"hooks"in t&&delete t.hooks;if(e.walkTokens){let n=this.defaults.walkTokens,s=e.walkTokens;t.walkTokens=function(i){let o=[];return Be(o,s.call(this,i)),n&&Be(o,n.call(this,i)),o}}else"walkTokens"in t&&delete t.walkTokens;this.defaults={...this.defaults,...t}}),this}setOptions(r){return this.defaults={...this.defaults,...r},this}lexer(r,e){return G.lex(r,e??this.defaults)}parser(r,e){return me.parse(r,e??this.defaults)}#t(r){return(e,t)=>{let n={...t},s={...this.defaults,...n},i=this.#r(!!s.silent,!!s.async);if(this.defaults.async===!0&&n.async===!1)return i(new Error("marked(): The async option was set to true by an extension. Remove async: false from the parse options object to return a Promise."));if(typeof e>"u"||e===null)return i(new Error("marked(): input parameter is undefined or null"));if(typeof e!="string")return i(new Error("marked(): input parameter is of type "+Object.prototype.toString.call(e)+", string expected"));if(s.hooks&&((s.async||this.#e||s.hooks!==this.defaults.hooks)&&Object.getPrototypeOf(s.hooks)===lt.prototype&&(s.hooks=Object.assign(Object.create(lt.prototype),s.hooks)),s.hooks.options=s,s.hooks.block=r),s.async)return(async()=>{let a=s.hooks?await s.hooks.preprocess(e):e,l=await(s.hooks?await s.hooks.provideLexer(r):r?G.lex:G.lexInline)(a,s),c=s.hooks?await s.hooks.processAllTokens(l):l;s.walkTokens&&await Promise.all(this.walkTokensWithExtensions(c,s.walkTokens,s.extensions));let u=await(s.hooks?await s.hooks.provideParser(r):r?me.parse:me.parseInline)(c,s);return s.hooks?await s.hooks.postprocess(u):u})().catch(i);let o=s.hooks;try{o&&(this.#e++,e=o.preprocess(e));let a=(s.hooks?s.hooks.provideLexer(r):r?G.lex:G.lexInline)(e,s);s.hooks&&(a=s.hooks.processAllTokens(a)),s.walkTokens&&this.walkTokensWithExtensions(a,s.walkTokens,s.extensions);let l=(s.hooks?s.hooks.provideParser(r):r?me.parse:me.parseInline)(a,s);return s.hooks&&(l=s.hooks.postprocess(l)),l}catch(a){return i(a)}finally{o&&this.#e--}}}#r(r,e){return t=>{let n=t instanceof Error?t:new Error(String(t)),s=n.message+`
Please report this to https://github.com/markedjs/marked.`;if(r){let i="<p>An error occurred:</p><pre>"+ne(s,!0)+"</pre>";return e?Promise.resolve(i):i}try{n.message=s}catch{}if(e)return Promise.reject(n);throw n}}},dt=new _d;function M(r,e){return dt.parse(r,e)}function Ed(r,e){return dt.parseInline(r,e)}M.options=M.setOptions=function(r){return dt.setOptions(r),M.defaults=dt.defaults,vo(M.defaults),M};M.getDefaults=xs;M.defaults=Oe;function Cd(...r){return dt.use(...r),M.defaults=dt.defaults,vo(M.defaults),M}M.use=Cd;M.walkTokens=function(r,e){return dt.walkTokens(r,e)};M.parseInline=Ed;M.Parser=me;M.parser=me.parse;M.Renderer=hn;M.TextRenderer=Is;M.Lexer=G;M.lexer=G.lex;M.Tokenizer=Y;M.Hooks=lt;M.parse=M;var Qh=M.options,Xh=M.setOptions,Yh=M.walkTokens,ef=M.parseInline;var tf=me.parse,rf=G.lex;var Rd=new Map(Object.entries({amp:"&",lt:"<",gt:">",quot:'"',apos:"'",nbsp:"\xA0",mdash:"\u2014",ndash:"\u2013"})),Pd=/^[-+−]?[$€£]?[-+−]?[\d.,\s]*\d ?[%kKM]?$/;function Xo(r,e){try{return h`<div class="markdown">${Yo(new G({gfm:!0}).lex(r),e)}</div>`}catch{return h`<div class="plain">${r}</div>`}}function Yo(r,e,t=0){if(t>40)return r.map(s=>s.raw);let n=s=>Yo(s,e,t+1);return r.map(s=>{switch(s.type){case"space":case"def":return m;case"paragraph":return h`<p dir="auto">${n(s.tokens)}</p>`;case"heading":return h`<h2 dir="auto" data-depth=${s.depth}>${n(s.tokens)}</h2>`;case"blockquote":return h`<blockquote>${n(s.tokens)}</blockquote>`;case"list":{let i=s.items.map(o=>h`<li>${n(o.tokens)}</li>`);return s.ordered?h`<ol start=${s.start}>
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
        ><code>${s.text}</code></pre>`;case"table":return Id(s,n,e);case"hr":return h`<hr />`;case"br":return h`<br />`;case"strong":return h`<strong>${n(s.tokens)}</strong>`;case"em":return h`<em>${n(s.tokens)}</em>`;case"del":return h`<del>${n(s.tokens)}</del>`;case"codespan":return h`<code>${s.text}</code>`;case"link":return Qo(s.href,n(s.tokens));case"image":return Qo(s.href,P(e.image,{text:s.text||s.href}));case"text":return s.tokens?n(s.tokens):ea(s.text);case"escape":return s.text;case"html":return/^<br\s*\/?>$/i.test(s.raw)?h`<br />`:s.block?h`<p class="plain">${s.raw.trimEnd()}</p>`:s.raw;default:return s.raw}})}function Id(r,e,t){let n=r.align.map((i,o)=>i??(r.rows.every(a=>Pd.test(a[o]?.text??""))?"right":"left")),s=i=>i.map(o=>e(o.tokens));return Os(s(r.header),r.rows.map(s),n,t)}function Os(r,e,t,n){let s=i=>i.map((o,a)=>h`<td data-align=${t[a]}>${o}</td>`);return h`<div class="grid" tabindex="0" role="group" aria-label=${n.table}>
    <table>
      <thead>
        <tr>
          ${r.map((i,o)=>h`<th scope="col" data-align=${t[o]}>${i}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${e.map(i=>h`<tr>
              ${s(i)}
            </tr>`)}
      </tbody>
    </table>
  </div>`}function Qo(r,e){if(!/^(https?:\/\/|mailto:)/i.test(r))return e;let t=ea(r);return h`<a href=${t} title=${t} target="_blank" rel="noopener noreferrer"
    >${e}</a
  >`}function ea(r){return r.replace(/&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi,(e,t,n)=>t?String.fromCodePoint(+`0${t}`||65533):Rd.get(n)??e)}var xn=L`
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
`;var Od="button, a, label, input, textarea, select, summary, .drawing",Md="label, textarea, input, .drawing, [aria-expanded], [data-does=previous], [data-does=next]";function bn(r){let e=r.composedPath().filter(t=>t instanceof Element);return{control:e.filter(t=>t.matches(Od)).at(-1),ours:e.some(t=>t.localName.startsWith("cuecard-"))}}function na(r,e){return!r?.ours&&!e.ours?!1:r?.control!==e.control?!0:e.control!==void 0&&!e.control.matches(Md)}function sa(r){r.preventDefault(),r.stopImmediatePropagation()}var ta,ra;function ia(r){r.detail>1?na(ta,bn(r))&&sa(r):r.type==="mousedown"&&(ta=bn(r))}function Ld(r){r.key==="Enter"&&(r.repeat?na(ra,bn(r))&&sa(r):ra=bn(r))}addEventListener("mousedown",ia,!0);addEventListener("click",ia,!0);addEventListener("keydown",Ld,!0);var wn="ask_user",oa=new WeakMap;function lr(r){let e=oa.get(r);if(e?.revision!==r.revision){let t=r.children.map(lr);e={revision:r.revision,invocations:[...r.invocations,...t.flatMap(n=>n.invocations)],asked:[...r.tools.filter(n=>n.interrupt||n.approval||n.name===wn),...t.flatMap(n=>n.asked)],failed:[...r.children.filter(n=>n.status==="failed"),...t.flatMap(n=>n.failed)]},oa.set(r,e)}return e}function ut(r,e){let{asked:t,invocations:n}=lr(r);return e.interrupts.filter(s=>t.some(i=>i.interrupt===s)||n.some(i=>i.id===s.subagentRunId))}function Ms(r,e){if(!e.interrupts.length)return[];let t="invocations"in r?ut(r,e):e.interrupts,n=new Set([...r.tools.map(s=>s.interrupt),...r.children.flatMap(s=>ut(s,e))]);return t.filter(s=>!n.has(s))}function Ls(r,e){let t=r.tools.findLast(i=>i.status==="running"&&!i.card);if(t)return t.progress||t.label;let n=r.children.findLast(i=>i.status==="running");if(n)return`${n.title} \u203A ${Ls(n,e).split(" \u203A ").at(-1)}`;let s=r.parts.at(-1);return!s||s.kind==="call"||s.done?e.working:s.kind==="reasoning"?e.thinking:e.writing}var cr=(r,e)=>{let t=r._$AN;if(t===void 0)return!1;for(let n of t)n._$AO?.(e,!1),cr(n,e);return!0},vn=r=>{let e,t;do{if((e=r._$AM)===void 0)break;t=e._$AN,t.delete(r),r=e}while(t?.size===0)},aa=r=>{for(let e;e=r._$AM;r=e){let t=e._$AN;if(t===void 0)e._$AN=t=new Set;else if(t.has(r))break;t.add(r),qd(e)}};function Nd(r){this._$AN!==void 0?(vn(this),this._$AM=r,aa(this)):this._$AM=r}function jd(r,e=!1,t=0){let n=this._$AH,s=this._$AN;if(s!==void 0&&s.size!==0)if(e)if(Array.isArray(n))for(let i=t;i<n.length;i++)cr(n[i],!1),vn(n[i]);else n!=null&&(cr(n,!1),vn(n));else cr(this,r)}var qd=r=>{r.type==ue.CHILD&&(r._$AP??=jd,r._$AQ??=Nd)},Ot=class extends oe{constructor(){super(...arguments),this._$AN=void 0}_$AT(e,t,n){super._$AT(e,t,n),aa(this),this.isConnected=e._$AU}_$AO(e,t=!0){e!==this.isConnected&&(this.isConnected=e,e?this.reconnected?.():this.disconnected?.()),t&&(cr(this,e),vn(this))}setValue(e){if(Pr(this._$Ct))this._$Ct._$AI(e,this);else{let t=[...this._$Ct._$AH];t[this._$Ci]=e,this._$Ct._$AI(t,this,0)}}disconnected(){}reconnected(){}};var Ns=class extends Ot{render(e,t,n){return e.set(t,()=>this.setValue(n())),n()}},Dd=re(Ns),yn=class{#e=new WeakMap;#t;place(e,t){return Dd(this.#e,e,t)}changes(e,t){let n=this.#t;this.#t={turn:e,revision:e.revision,version:t};let i=n?.turn===e&&n.version===t?e.changedSince(n.revision):null;return i||(this.#e=new WeakMap),i}apply(e){for(let t of e)this.#e.get(t)?.(),t instanceof qe&&t.card&&this.#e.get(t.card)?.()}};function $n(r,e){return r&&e&&Object.hasOwn(r,e)?r[e]:void 0}var kn=class{constructor(){this.drawn=new WeakMap}of(e,t,n,s){let i=this.drawn.get(e);return i?.by!==t&&(i={by:t,node:Ud(t,n(),s)},this.drawn.set(e,i)),i.node}};function Ud(r,e,t){try{let n=r(e,t);if(n instanceof DocumentFragment){let s=document.createElement("div");return s.append(n),s}return n instanceof Node||typeof n=="string"?n:null}catch(n){return console.warn(`cuecard: the renderer for "${t.name}" threw.`,n),null}}var Sn=class{constructor(e,t){this.turn=e;this.redraw=t;this.strings=ot;this.renderers={};this.version=0;this.sending=!1;this.drawings=new kn;this.places=new yn;this.withdrawn=new WeakMap;this.toggles=new Map;this.unfolded=new Set;this.shown=new Map;this.answers=new Map}isOpen(e){let t=this.toggles.get(e.id);return t?t.open||ut(e,this.turn).some(({id:n})=>!t.seen.includes(n)):e.status!=="completed"}toggle(e){let t=e.at(-1),n=!this.isOpen(t);n&&this.hold(e),this.toggles.set(t.id,{open:n,seen:ut(t,this.turn).map(({id:s})=>s)}),this.changed()}isUnfolded(e){return this.unfolded.has(e)}toggleRow(e,t){this.unfolded.delete(e)||(this.unfolded.add(e),this.hold(t)),this.changed()}hold(e){for(let t of e)this.toggles.set(t.id,{open:!0,seen:[]})}pages(e){return this.shown.get(e)??1}showMore(e){this.shown.set(e,this.pages(e)*4),this.changed()}answerFor(e){return this.answers.get(e)}standingAnswers(){let e=new Map([...this.answers.values()].map(t=>[t.interrupt,t.entry]));return this.turn.interrupts.flatMap(t=>e.get(t)??[])}answer(e,t,n){this.answers.set(e,{interrupt:t,entry:n}),this.changed()}withdraw(e){let t=this.answers.get(e);t&&this.withdrawn.set(t.interrupt,t.entry),this.answers.delete(e),this.changed()}changed(){this.version++,this.redraw()}};var la=L`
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
`;function ca(r,e,t=!1){let n=Math.floor(r/1e3);if(n<1&&!t)return P(e.milliseconds,{ms:Math.round(r)});if(n<60)return P(e.seconds,{s:n<10&&!t?(r/1e3).toFixed(1):n});let s=Math.floor(n/60);return s<60?P(e.minutes,{m:s,s:n%60}):P(e.hours,{h:Math.floor(s/60),m:s%60})}var js=class extends Ot{constructor(){super(...arguments);this.read=()=>""}render(t,n){return this.read=()=>ca(Math.max(0,Date.now()-t),n,!0),this.isConnected&&this.reconnected(),this.read()}reconnected(){this.timer??=setInterval(()=>this.setValue(this.read()),1e3)}disconnected(){clearInterval(this.timer),this.timer=void 0}},zd=re(js);function Mt(r,e,t,n){return typeof r!="number"?m:t?h`<span class="elapsed">${zd(r,n)}</span>`:typeof e!="number"?m:h`<span class="elapsed">${ca(Math.max(0,e-r),n)}</span>`}function qs({usage:r,cost:e},t){let{inputTokens:n,outputTokens:s,totalTokens:i}=r??{},o=n!=null&&s!=null,a=i??(o?n+s:null),l=o?P(t.tokensInOut,{input:n.toLocaleString(),output:s.toLocaleString()}):m;return[a==null?m:h`<span class="tokens" title=${l}
          >${P(t.tokens,{count:a.toLocaleString()})}</span
        >`,typeof e=="number"?h`<span class="cost">${Bd(e)}</span>`:m]}function Bd(r){return r>0&&r<1e-4?"<$0.0001":`$${r.toFixed(r<1?4:2)}`}function Q(r){return typeof r=="object"&&r!==null&&!Array.isArray(r)&&!Lr(r)}function Ae(r,e=vt){try{return e(r)}catch{return r}}function dr(r){let e=[],t={end:0,closers:""},n=!1;for(let a=0;a<r.length&&e.length<100;a++){let l=r[a];n?l==="\\"?a++:l==='"'&&(n=!1):l==='"'?n=!0:l==="}"||l==="]"?e.shift():l===","?t={end:a,closers:e.join("")}:(l==="{"||l==="[")&&(e.unshift(l==="{"?"}":"]"),t={end:a+1,closers:e.join("")})}let s=(n?'"':"")+e.join(""),i=r.slice(0,Math.max(0,r.lastIndexOf("\\"))),o=[r+s,i+s,r.slice(0,t.end)+t.closers];return(!n||r.length-i.length>5)&&o.splice(1,1),o.map(a=>Ae(a)).find(a=>typeof a=="object")??r}function F(r,e){if(typeof r=="string")return r;try{return JSON.stringify(r,null,e)??""}catch{return"\u2026"}}function ur(r){return r.preventDefault(),r.currentTarget}function An(r,e){r.setCustomValidity(e),r.reportValidity()}function Tn(r){let e=r.currentTarget;for(let t of e.querySelectorAll("input, textarea"))t.setCustomValidity("")}function da(r,e){return h`<label
    >${r}<textarea
      class="field"
      rows="1"
      spellcheck="false"
      .value=${F(e,2)}
    ></textarea>
  </label>`}function ua(r,e,t){let n=r.querySelectorAll("textarea"),s=[];for(let[i,[o,a]]of Object.entries(e).entries()){let l=n[i];try{let c=l.value===F(a,2).replace(/\r\n?/g,`
`);s.push([o,c?a:typeof a=="string"?l.value:vt(l.value)])}catch{return void An(l,t.invalidJson)}}return Object.fromEntries(s)}function pa(r,e,t){let n=Hd(r,e);return h`<form @submit=${i=>{let o=ur(i),a=new FormData(o),l=n.map((u,d)=>a.getAll(`q${d}`).map(String).filter(g=>g.trim())),c=l.findIndex(u=>!u.length);if(c>=0)return An(o.querySelector(`[name=q${c}]`),e.answerNeeded);t({answers:l.map((u,d)=>n[d].multiple?u:u[0])})}} @input=${Tn}>
    ${n.map((i,o)=>Fd(i,`q${o}`,e))}
    <div class="actions">
      <button class="button primary">${e.submitAnswer}</button>
      <button type="button" class="button quiet" @click=${()=>t()}>${e.skip}</button>
    </div>
  </form>`}function Hd({metadata:r,message:e},t){let n=Q(r)&&r.questions,s=Array.isArray(n)?n.filter(Q):[];return s.length?s:[{question:e??t.question}]}function Fd(r,e,t){let n=Array.isArray(r.options)?r.options:[],s=n.length?t.otherAnswer:t.yourAnswer,i=r.multiple?"checkbox":"radio";return h`<fieldset @input=${r.multiple?m:Wd}>
    <legend>${r.question}</legend>
    ${n.map(o=>h`<label class="option"><input type=${i} name=${e} value=${o} />${o}</label>`)}
    ${r.free_text||!n.length?h`<input
            class="field"
            name=${e}
            aria-label=${s}
            placeholder=${s}
            autocomplete="off"
          />`:m}
  </fieldset>`}function Wd(r){for(let e of r.currentTarget.querySelectorAll("input"))e!==r.target&&(e.type==="radio"?e.checked=!1:e.value="")}var ha=L`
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
`;var Vd=4e3,Jd=50,Ds=30,ga=500;function pt(r,e,t){if(Lt(r))return fa(r,e,t);let n=Q(r)?Object.entries(r):[];return!n.length||n.length>Ds?Us(r,e,t):h`<dl class="fields">
    ${n.map(([s,i])=>h`<dt>${s.slice(0,ga)}</dt>
          <dd>
            ${(Lt(i)?fa:Us)(i,`${e}/${s}`,t)}
          </dd>`)}
  </dl>`}function Lt(r){return Array.isArray(r)&&r.length>0&&r.every(Q)}function fa(r,e,t){let n=r.slice(0,Jd*t.pages(e)),s=[...new Set(n.flatMap(Object.keys))],i=n.map(c=>s.slice(0,Ds).map(u=>Kd(c,u)));if(!(s.length&&s.length<=Ds)||i.flat().some(c=>c.length>ga))return Us(r,e,t);let a=s.map(c=>n.every(u=>u[c]==null||typeof u[c]=="number"||Lr(u[c]))?"right":"left"),l=ma(r.length-n.length,t.strings.moreRows,e,t);return h`${Os(s,i,a,t.strings)}${l}`}function Kd(r,e){return Object.hasOwn(r,e)?F(r[e]):""}function Us(r,e,t){let n=F(r),s=n.length>100?F(r,2):n;return zs(s,e,t,i=>h`<div class="value">${i}</div>`)}function zs(r,e,t,n,s=Vd){let i=r.slice(0,s*t.pages(e));return h`${n(i)}${ma(r.length-i.length,t.strings.moreText,e,t)}`}function ma(r,e,t,n){if(!r)return m;let s=P(e,{count:r.toLocaleString()});return h`<button class="more" @click=${()=>n.showMore(t)}>${s}</button>`}var _n=L`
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
`;var Bs=class extends V{constructor(){super(...arguments);this.shown=new Map}static{this.properties={interrupt:{},label:{},args:{},strings:{},refused:{},withdrawn:{},mode:{state:!0}}}pages(t){return this.shown.get(t)??1}showMore(t){this.shown.set(t,this.pages(t)*4),this.requestUpdate()}get details(){return Q(this.interrupt.metadata)?this.interrupt.metadata:{}}get proposed(){let{args:t}=this.details;return t==null||F(t)===F(Ae(F(this.args),JSON.parse))?this.args:t}get draft(){let t=(this.refused??this.withdrawn)?.payload;return Q(t)&&Q(t.editedArgs)?t.editedArgs:void 0}willUpdate(){!this.hasUpdated&&this.draft&&this.details.editable&&(this.mode="edit")}render(){let t=this.interrupt.reason==="input_required",n=t?this.strings.question:this.strings.approvalNeeded,s=new Date(F(this.details.expiresAt??this.interrupt.expiresAt)),i=s.getTime()&&s.toLocaleString([],{dateStyle:"medium",timeStyle:"short"});return h`<div
      class="request"
      role="group"
      aria-label=${this.label?`${n}: ${this.label}`:n}
      @keydown=${this.onKey}
    >
      <div class="heading">
        ${D(t?"question":"shield")}${n}
        ${i?h`<span class="deadline">${P(this.strings.expiresAt,{time:i})}</span>`:m}
      </div>
      ${this.refused?h`<p class="retry" role="alert">${this.strings.notAccepted}</p>`:m}
      ${t?pa(this.interrupt,this.strings,o=>this.send(o)):this.approvalForm()}
    </div>`}approvalForm(){let{strings:t,proposed:n}=this,s=Q(n)?Object.entries(n):[],i=this.details.label??this.interrupt.message,o=i&&i!==this.label?h`<p class="subject">${i}</p>`:m,a=h`<button type="button" class="button quiet" @click=${()=>this.enter("ask")}>
      ${t.back}
    </button>`;if(this.mode==="edit")return h`${o}
        <form @submit=${this.approveEdited} @input=${Tn}>
          ${Object.entries(this.draft??n).map(([u,d])=>da(u,d))}
          <div class="actions">
            <button class="button primary">${t.approveEdited}</button>${a}
          </div>
        </form>`;let l=this.mode==="deny"?h`<form @submit=${this.deny}>
            <label
              >${t.denyReason}<input class="field" name="reason" autocomplete="off"
            /></label>
            <div class="actions">
              <button class="button primary">${t.deny}</button>${a}
            </div>
          </form>`:h`<div class="actions">
            <button class="button primary" @click=${()=>this.send({approved:!0})}>
              ${t.approve}
            </button>
            <button class="button" data-enters="deny" @click=${()=>this.enter("deny")}>
              ${t.deny}
            </button>
            ${this.details.editable&&s.length?h`<button
                    class="button quiet"
                    data-enters="edit"
                    @click=${()=>this.enter("edit")}
                  >
                    ${t.editArguments}
                  </button>`:m}
          </div>`,c=n==null||Q(n)&&!s.length;return h`${o}${c?m:h`<div class="proposed">${pt(n,"",this)}</div>`}${l}`}async enter(t){let n=this.mode;this.mode=t,await this.updateComplete,this.renderRoot.querySelector(t==="ask"?`[data-enters=${n}]`:".field")?.focus()}onKey(t){t.key!=="Escape"||(this.mode??"ask")==="ask"||(t.stopPropagation(),this.enter("ask"))}deny(t){let n=ur(t).querySelector("input").value.trim();this.send(n?{approved:!1,reason:n}:{approved:!1})}approveEdited(t){let n=ua(ur(t),this.proposed,this.strings);n&&this.send({approved:!0,editedArgs:n})}send(t){let n=this.interrupt.id,s=t?{interruptId:n,status:"resolved",payload:t}:{interruptId:n,status:"cancelled"};this.dispatchEvent(new CustomEvent("cuecard-answer",{detail:s,bubbles:!0,composed:!0,cancelable:!0}))}static{this.styles=[ge,xn,_n,ha]}};customElements.define("cuecard-request",Bs);var Nt=200,Zd=3e4;function pr({key:r,kind:e,mark:t,label:n,preview:s,aside:i,details:o},a,l){let c=l.isUnfolded(r);return h`<div class="row ${e}" data-mark=${t}>
    <div class="line">
      ${D(t)}
      <button class="toggle" aria-expanded=${c} @click=${()=>l.toggleRow(r,a)}>
        ${n}
      </button>
      <span class="preview">${c?m:s?.slice(0,Nt)}</span>
      <span class="figures">${i}</span>${D("chevron")}
    </div>
    ${c?h`<div class="details">${o()}</div>`:m}
  </div>`}function hr(r,e,t){return zs(r,e,t,n=>Xo(n,t.strings),Zd)}function xa(r,e,t){let n=`${r.kind}:${r.id}`,{text:s}=r;if(!s.trim())return m;if(r.kind==="notice")return h`<div class="note notice">${D("info")}<span>${s}</span></div>`;if(r.kind==="text"&&!r.outputSchema)return h`<div class="text">${hr(s,n,t)}</div>`;let i=!r.done&&(e.at(-1)??t.turn).status==="running";if(r.kind==="text"){let l=()=>pt(r.done?Ae(s):dr(s),n,t);if(!e.length)return h`<div class="panel">${l()}</div>`;let c=()=>h`<div class="panel">${l()}</div>`,u=va(s);return pr({key:n,kind:"typed",mark:i?"running":"braces",label:t.strings.toolResult,preview:u,details:c},e,t)}let o=i?t.strings.thinking:t.strings.reasoning,a=i?s.slice(-Nt).trim().split(/(?<=[.!?])\s+/).at(-1):En(s);return pr({key:n,kind:"reasoning",mark:"reasoning",label:o,preview:a,details:()=>hr(s,n,t)},e,t)}function ba(r,e,t){let{strings:n}=t,s=["denied","skipped","expired"].includes(r.approval?.decision??""),i=r.status==="failed"&&!s,o=r.status==="completed"?Ae(r.result??"",JSON.parse):null,a=Lt(o)&&P(o.length>1?n.rows:n.oneRow,{count:o.length.toLocaleString()}),l=r.status==="suspended"&&!r.interrupt?n.waiting:n[r.status],c={key:`call:${r.id}`,kind:"call",mark:s?"denied":r.status==="completed"?"check":r.status,label:r.label,preview:r.interrupt?"":r.status==="running"&&r.progress||(r.name===wn?Gd:va)(Hs(r)),aside:h`${s?m:h`<span class="sr-only">${l}</span>`}${a?h`<span class="count">${a}</span>`:m}
    ${s?m:Mt(r.startedAt,r.endedAt,r.status==="running",n)}`,details:()=>Qd(r,t)},u=r.status==="completed"&&$n(t.renderers.tools,r.name),d=u&&t.drawings.of(r,u,()=>o,{name:r.name,args:Ae(Hs(r)||"{}",JSON.parse)});return h`${pr(c,e,t)}
  ${i&&r.result?h`<div class="under failure">${r.result.slice(0,Nt*2)}</div>`:m}
  ${Fs(r,t)}${d?h`<div class="under drawing">${d}</div>`:m}`}function Hs(r){let e=wa(r.approval);return e?F(e):r.written}function wa(r){return Q(r)?r.editedArgs:void 0}function va(r){let e=dr(r.slice(0,Nt*2));return Q(e)?Object.values(e).map(Cn).join(", "):F(e)}function Gd(r){let e=dr(r.slice(0,Nt*5)),t=Q(e)&&e.questions;return Lt(t)?t.map(({question:n})=>F(n)).join(" "):""}function En(r){return r.trimStart().slice(0,Nt).split(`
`)[0]}function Cn(r){return Array.isArray(r)?r.map(Cn).join(", "):F(r)}function Qd(r,e){let{strings:t}=e,n=Hs(r),s=(i,o)=>h`<div class="section">
      <div class="caption">${i}</div>
      ${pt(o,`${i}:${r.id}`,e)}
    </div>`;return h`<div class="panel">
    ${n&&n!=="{}"?s(t.toolArguments,dr(n)):m}
    ${r.result?s(r.status==="failed"?t.toolError:t.toolResult,Ae(r.result)):m}
    <div class="caption">${t.toolName} <code>${r.name}</code></div>
  </div>`}function Fs(r,e){if(r.interrupt)return Rn(r.interrupt,e,r);let t=r.status==="running"&&e.answerFor(r.id),n=Ws(r)??(t&&ka(t.entry));return n?h`<div class="under">${Pn(n,e)}</div>`:m}function Rn(r,e,t){let n=t?.id??r.id,s=e.answerFor(n);if(s?.interrupt===r){let a=h`<button class="more" @click=${({target:l})=>{let c={detail:{interruptId:r.id},bubbles:!0,composed:!0};e.withdraw(n),l.dispatchEvent(new CustomEvent("cuecard-withdraw",c))}}>
      ${e.strings.changeAnswer}
    </button>`;return h`<div class="under sent">
      ${Pn(ka(s.entry),e)}${e.sending?m:a}
    </div>`}let i=h`<cuecard-request
    class="under"
    .interrupt=${r}
    .label=${t?.card?void 0:t?.label}
    .args=${t&&Ae(t.written||"{}")}
    .strings=${e.strings}
    .refused=${s?.entry}
    .withdrawn=${e.withdrawn.get(r)}
    @cuecard-answer=${o=>e.answer(n,r,o.detail)}
  ></cuecard-request>`;return Wt(r.id,i)}var ya={approved:"shield",approvedEdited:"shield",answered:"question",denied:"denied",skipped:"denied",expired:"denied"};function Ws(r){let{approval:e}=r,t=r.name===wn&&r.status==="completed"&&Ae(r.result??"");return Lt(t)?{kind:"answered",detail:t.map(({answer:n})=>Cn(n)).join(" \xB7 ")}:!e||!Object.hasOwn(ya,e.decision)?null:wa(e)?{kind:"approvedEdited"}:{kind:e.decision,detail:e.reason}}function ka({status:r,payload:e}){return r==="cancelled"||!Q(e)?{kind:"skipped"}:e.answers?{kind:"answered",detail:Cn(e.answers)}:e.approved?{kind:e.editedArgs?"approvedEdited":"approved"}:{kind:"denied",detail:F(e.reason)}}function Pn({kind:r,detail:e},t,n){let s=[n,e].filter(Boolean).join(" \xB7 ");return h`<div class="note decision" data-decision=${r}>
    ${D(ya[r])}<span><b>${t.strings[r]}</b> ${s}</span>
  </div>`}function $a(r,e,t){let n=Sa(r).filter(o=>!t||o instanceof ae||o.kind!=="text"),s=[],i=(o,a)=>{let l=e.places.place(o,()=>!(o instanceof ae)&&su(o,r,e)||Aa(o,[],e));if(!(o instanceof ae))return l;s.push(o);let u=(n[a+1]instanceof ae?[]:s.splice(0)).flatMap(d=>lr(d).invocations);return h`${l}${ye(u,d=>d.id,d=>nu(d,e))}`};return h`<div class="turn" tabindex="-1" data-status=${r.status}>
    ${ye(n,o=>o,i)}
    ${Ms(r,r).map(o=>Rn(o,e))}
    ${r.error?iu(r.error,e):m}${ou(r,e)}
  </div>`}function Sa(r){let e=new Set(r.children);return[...r.parts.flatMap(n=>{if(n.kind!=="call"||!n.card)return[n];let s=n.approval||n.interrupt?[n]:[];return e.delete(n.card)?[...s,n.card]:s}),...e]}function Aa(r,e,t){let n=(e.at(-1)??t.turn).status;return De([r,r.revision,t.version,n],()=>r instanceof ae?Xd(r,[...e,r],t):r.kind!=="call"?xa(r,e,t):r.card?Fs(r,t):ba(r,e,t))}function Xd(r,e,t){let{strings:n}=t,{status:s}=r,i=t.isOpen(r),o=s==="running",a=s==="suspended"&&!ut(r,t.turn).length?n.waiting:n[s],l=o?Ls(r,n):i?null:r.error?.message??r.task,c=Math.max(...r.invocations.map(u=>u.endedAt??0))||null;return h`<div
    class="card"
    role="group"
    aria-label=${r.title}
    data-status=${s}
    data-depth=${e.length}
  >
    <div class="head">
      <div class="line">
        ${D(s)}
        <button class="toggle" aria-expanded=${i} @click=${()=>t.toggle(e)}>
          <span class="title">${r.title}</span>
          <span class=${o||s==="completed"?"sr-only":"badge"}>${a}</span>
        </button>
        <span class="figures">
          ${qs(r,n)}${Mt(r.invocations[0].startedAt,c,o,n)}
        </span>
        ${D("chevron")}
      </div>
      ${l?h`<div class=${o?"subline doing":"subline"}>${En(F(l))}</div>`:m}
    </div>
    ${i?Yd(r,e,t):ru(r,t)}
  </div>`}function Yd(r,e,t){let{error:n,result:s}=r,i=s!=null&&s!==""&&!r.parts.some(a=>a.kind==="text"),o=`result:${r.id}`;return h`<div class="body">
    ${ye(eu(r),a=>a,a=>"agent"in a?tu(a,e,t):Aa(a,e,t))}
    ${i?h`<div class="text">${typeof s=="string"?hr(s,o,t):pt(s,o,t)}</div>`:m}
    ${Ms(r,t.turn).map(a=>Rn(a,t))}
    ${n?h`<div class="failure box">${n.message}</div>`:m}
  </div>`}function eu(r){let e=new Map;r.parts.forEach((n,s)=>{e.set(n,s),n.kind==="call"&&n.card&&!e.has(n.card)&&e.set(n.card,s)}),r.invocations.forEach((n,s)=>e.set(n,r.joinedAt[s]));let t=n=>e.get(n)??r.parts.length;return[...r.invocations,...Sa(r)].sort((n,s)=>t(n)-t(s))}function tu({id:r,task:e,title:t},n,s){if(!e)return m;let[i,o]=[`task:${r}`,F(e)],a=n.at(-1).invocations.length>1?t:s.strings.task;return pr({key:i,kind:"task",mark:"task",label:a,preview:En(o),details:()=>hr(o,i,s)},n,s)}function ru(r,e){let{asked:t,failed:n}=lr(r),s=[...t.flatMap(i=>{let o=Ws(i);return o?[Pn(o,e,o.kind==="answered"?"":i.label)]:[]}),...n.map(({title:i})=>h`<div class="note" data-decision="failed">
          ${D("failed")}<span><b>${e.strings.failed}</b> ${i}</span>
        </div>`)];return s.length?h`<div class="outcomes">${s}</div>`:m}function nu(r,e){return Ta(r,r.outputSchema,r.result,e)||m}function su(r,e,t){if(r.kind!=="text"||!r.outputSchema||e.result==null)return null;let n=e.parts.findLast(s=>s.kind==="text");return r===n&&Ta(r,r.outputSchema,e.result,t)}function Ta(r,e,t,n){let s=$n(n.renderers.schemas,e),i=s&&n.drawings.of(r,s,()=>structuredClone(t),{name:e});return i&&h`<div class="drawing">${i}</div>`}function iu({message:r,code:e},t){return h`<div class="failure box note">
    ${D("failed")}<span
      ><b>${t.strings.turnFailed}</b> ${r}
      ${e?h`<code>${e}</code>`:m}</span
    >
  </div>`}function ou(r,e){let{strings:t}=e,{status:n}=r;return n==="running"?h`<div class="totals">
      <span class="state">${D("running")}${t.working}</span
      >${Mt(r.startedAt,null,!0,t)}
    </div>`:h`<div class="totals">
    ${n==="stopped"?h`<span class="state">${D("stopped")}${t.stopped}</span>`:m}
    ${qs(r,t)}${Mt(r.startedAt,r.endedAt,!1,t)}
  </div>`}var In=class extends V{constructor(){super(...arguments);this.announcement="";this.changes=null}static{this.styles=[ge,xn,_n,la]}static{this.properties={turn:{attribute:!1,hasChanged:()=>!0},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean},sending:{type:Boolean}}}get answers(){return this.view?.standingAnswers()??[]}willUpdate(t){let{turn:n}=this;if(!n)return void(this.view=void 0);let s=this.view?.turn.id!==n.id;s&&(this.view=new Sn(n,()=>this.requestUpdate()),this.statuses=void 0);let i=this.view,o=n.interrupts!==this.interrupts;(s||o||t.has("strings")||t.has("renderers"))&&(i.strings={...ot,...this.strings},i.renderers=this.renderers??{},i.version++),i.turn=n,i.sending=this.sending,(t.has("hideText")||t.has("sending"))&&i.version++,this.changes=i.places.changes(n,i.version),this.changes||this.announce(n,i.strings,o),this.interrupts=n.interrupts}announce(t,n,s){let i=this.statuses;if(this.statuses=new Map(t.children.map(a=>[a.id,a.status])),!i)return;let o=[...t.children.filter(a=>i.get(a.id)!==a.status).map(({title:a,status:l})=>P(n.announcement,{title:a,status:n[l]})),...s?t.interrupts.map(a=>a.message??n.suspended):[]];t.error?this.announcement=`${n.turnFailed}. ${t.error.message}`:o.length&&(this.announcement=o.join(". "))}update(t){let n=this.shadowRoot.activeElement,s=[];for(let a=n;a;a=a.parentElement)a.matches(".card, .turn")&&s.push(a);if(super.update(t),!n||n.isConnected)return;let i=s.find(a=>a.isConnected);(i?.matches(".card")?i.querySelector(".toggle"):i)?.focus({preventScroll:!0})}render(){return this.turn?this.changes?(this.view.places.apply(this.changes),H):h`${$a(this.turn,this.view,this.hideText)}
      <div class="sr-only" aria-live="polite">${this.announcement}</div>`:m}};customElements.define("cuecard-turn",In);async function _a(r){if(isSecureContext)return navigator.clipboard.writeText(r).then(()=>!0,()=>!1);let e=n=>{n.clipboardData.setData("text/plain",r),n.preventDefault()};document.addEventListener("copy",e);let t=document.execCommand("copy");return document.removeEventListener("copy",e),t}var au=1500;function Js({content:r},e){let[t,n]=[Ne(r),Vt(r)];return h`<h2 class="sr-only">${e.youSaid}</h2>
    ${n.length?h`<div class="attachments">${n.map(s=>Xr(s,e))}</div>`:m}
    ${t?h`<div class="bubble" dir="auto">${t}</div>`:m}`}var Ks=L`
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
`,Vs=class extends V{constructor(){super(...arguments);this.revision=0;this.busy=!1;this.last=!1;this.versions=1;this.version=0;this.renderers={};this.strings=Pe;this.showVersion=()=>{};this.editing="";this.copied=""}static{this.properties={turn:{},revision:{},busy:{},last:{},versions:{},version:{},renderers:{},strings:{},editing:{state:!0},copied:{state:!0}}}render(){let{turn:t,strings:n,busy:s}=this,i=t.messages,o=i.at(-1);return h`
      ${i.map(a=>a.id===this.editing?this.editor(a):this.said(a))}
      <h2 class="sr-only">${n.teamSaid}</h2>
      <cuecard-turn
        .turn=${t}
        .renderers=${this.renderers}
        .strings=${n}
        .sending=${s&&this.last}
      ></cuecard-turn>
      <div class="actions reply ${this.last?"":"shy"}" ?hidden=${t.status==="running"}>
        ${this.last&&t.status==="failed"?h`<button
                class="button"
                ?disabled=${s}
                @click=${()=>this.conversation.retry(t)}
              >
                ${n.tryAgain}
              </button>`:m}
        ${t.text?this.copyButton(t.id,n.copyReply,t.text):m}
        ${o?K("again",n.regenerate,()=>this.conversation.redo(t,o),s):m}
      </div>
      <span class="sr-only" role="status">${this.copied?n.copied:""}</span>
    `}said(t){let{strings:n}=this;return h`<div class="said">
      ${De([t,n],()=>Js(t,n))}
      <div class="actions">
        <span class="actions shy">
          ${this.copyButton(t.id,n.copyMessage,Ne(t.content))}
          ${K("edit",n.editMessage,()=>this.edit(t.id),this.busy)}
        </span>
        ${this.versions>1&&t===this.turn.messages.at(-1)?this.switcher():m}
      </div>
    </div>`}switcher(){let{strings:t,version:n,versions:s}=this;return h`<span
      class="actions"
      role="group"
      aria-label=${P(t.version,{number:n+1,count:s})}
    >
      ${K("previous",t.previousVersion,()=>this.showVersion(n-1),n===0)}
      <span aria-hidden="true">${n+1} / ${s}</span>
      ${K("next",t.nextVersion,()=>this.showVersion(n+1),n===s-1)}
    </span>`}editor(t){return h`<form class="box" @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("textarea").value.trim(),a=Or(o,Vt(t.content));a.length&&await this.conversation.redo(this.turn,{...t,content:a})&&(this.editing="")}} @keydown=${i=>i.key==="Escape"&&!nr(i)&&this.edit("")}>
      <textarea
        class="growing"
        dir="auto"
        aria-label=${this.strings.editMessage}
        .value=${Ne(t.content)}
        @keydown=${Zr}
      ></textarea>
      <button type="button" class="button quiet" @click=${()=>this.edit("")}>
        ${this.strings.cancel}
      </button>
      <button class="button primary" ?disabled=${this.busy}>${this.strings.send}</button>
    </form>`}async edit(t){this.editing=t,await this.updateComplete,this.renderRoot.querySelector(t?"textarea":"[data-does=edit]")?.focus()}copyButton(t,n,s){return K(this.copied===t?"check":"copy",n,async()=>{await _a(s)&&(this.copied=t,setTimeout(()=>this.copied="",au))})}static{this.styles=[ge,ze,Ks,L`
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
    `]}};customElements.define("cuecard-exchange",Vs);var Zs=760,Ea=L`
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
  @container (max-width: ${Zs}px) {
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
`;function Ca(r,e){return h`<div class="notice" role="alert">
    ${D("failed")}<span>${_t(r,e)}</span>
  </div>`}function Ra(r,e){let{problem:t,offline:n,answers:s,open:i}=r,o=s.size>0&&s.size<i.length,a={count:s.size,total:i.length};return h`<div role="status">
      ${n?h`<div class="notice">${D("running")}<span>${e.reconnecting}</span></div>`:m}
      ${o?h`<div class="notice">${D("suspended")}<span>${P(e.answersHeld,a)}</span></div>`:m}
    </div>
    ${t?h`<div class="notice" role="alert">
            ${D("failed")}<span
              >${P(e[t.kind],{reason:_t(t.error,e)})}</span
            >
            ${t.kind==="answersNotSent"?h`<button class="button" @click=${()=>r.resume()}>
                    ${e.tryAgain}
                  </button>`:K("close",e.dismiss,()=>r.dismiss())}
          </div>`:m}`}var On=class{constructor(e){this.following=!0;this.#t=0;this.#r=e}#e;#t;#r;watch(e){this.#e=e;let t=new ResizeObserver(()=>this.following?this.toEnd():this.#i());t.observe(e),t.observe(e.firstElementChild),e.addEventListener("scroll",()=>this.#i(),{passive:!0}),e.addEventListener("click",n=>this.#s(n),{capture:!0})}toEnd(){this.#n(!0),this.#e&&(this.#e.scrollTop=this.#e.scrollHeight,this.#t=this.#e.scrollTop)}hold(){this.#n(!1),requestAnimationFrame(()=>requestAnimationFrame(()=>this.#i()))}#s(e){let t=n=>n instanceof Element&&n.matches("summary, [aria-expanded]");e.composedPath().some(t)&&this.hold()}#i(){let{scrollTop:e,scrollHeight:t,clientHeight:n}=this.#e;t-e-n<=4?this.#n(!0):e<this.#t&&this.#n(!1),this.#t=e}#n(e){e!==this.following&&(this.following=e,this.#r())}};function Gs(r){return new it("sessionStorage","token",r)}function Qs(r){let e=new it("sessionStorage","key",r),t=/^#key=([!-~]+)$/.exec(location.hash)?.[1];return t&&(e.set(t),history.replaceState(history.state,"",location.pathname+location.search)),e.get()}function Pa(r,e,t){return h`<form class="notice sign-in" @submit=${s=>{s.preventDefault();let{value:i}=s.target.querySelector("input");t(i.trim().replace(/^bearer +/i,""))}}>
    <span role="alert">${r||e.tokenNeeded}</span>
    <input
      type="password"
      required
      pattern=" *[!-~][ -~]*"
      autocomplete="off"
      aria-label=${e.token}
      placeholder=${e.token}
    />
    <button class="button">${e.signIn}</button>
  </form>`}var Ia=L`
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
`;var lu=864e5,Xs=class extends V{constructor(){super(...arguments);this.items=[];this.status="loading";this.current="";this.strings=Pe;this.open=()=>{};this.deleted=()=>{};this.error=""}static{this.properties={items:{},status:{},current:{},strings:{},acting:{state:!0},error:{state:!0}}}render(){let{strings:t,items:n,status:s}=this,i=["today","thisWeek","earlier"].map(o=>{let a=n.filter(l=>cu(l)===o);return a.length?h`<h2>${t[o]}</h2>
            <ul>
              ${ye(a,l=>l.id,l=>this.row(l))}
            </ul>`:m});return h`
      ${this.error?h`<p class="error" role="alert">${this.error}</p>`:m}
      ${s==="failed"?h`<p class="error" role="alert">${_t(this.threads.error,t)}</p>`:m}
      ${s==="offline"?h`<p>${t.threadsOffline}</p>`:m}
      ${s==="ready"&&!n.length?h`<p>${t.noThreads}</p>`:m}
      ${i}
      ${this.threads.cursor?h`<button class="button quiet" @click=${()=>this.attempt(this.threads.more())}>
              ${t.olderThreads}
            </button>`:m}
    `}row(t){let{strings:n}=this,{id:s,title:i,status:o}=t,a=this.acting?.id===s&&this.acting.on;if(a)return h`<li class="acting" @keydown=${this.escape}>
        ${a==="edit"?this.renaming(t):this.deleting(s)}
      </li>`;let l=o==="running"||o==="suspended"||o==="failed";return h`<li data-id=${s} class=${s===this.current?"current":""}>
      <button
        class="open"
        title=${i}
        aria-current=${s===this.current}
        @click=${()=>this.open(s)}
      >
        <span class="title" dir="auto">${i}</span>
        ${l?h`<span class=${o}>${D(o)}<span class="sr-only">${n[o]}</span></span>`:m}
      </button>
      <span class="tools">
        ${K("edit",P(n.renameThread,{title:i}),()=>this.act({id:s,on:"edit"}))}
        ${K("trash",P(n.deleteThread,{title:i}),()=>this.act({id:s,on:"trash"}))}
      </span>
    </li>`}renaming({id:t,title:n}){return h`<form @submit=${async i=>{i.preventDefault();let o=this.renderRoot.querySelector("input").value.trim();(!o||o===n||await this.attempt(this.threads.rename(t,o)))&&this.act()}}>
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
    </form>`}deleting(t){return h`<form aria-labelledby="question" @submit=${async s=>{s.preventDefault(),await this.attempt(this.threads.delete(t))&&this.deleted(t)}}>
      <span id="question">${this.strings.confirmDelete}</span>
      <button class="button danger">${this.strings.delete}</button>
      <button type="button" class="button first" @click=${()=>this.act()}>
        ${this.strings.cancel}
      </button>
    </form>`}async act(t){let n=CSS.escape(this.acting?.id??"");[this.acting,this.error]=[t,""],await this.updateComplete;let s=this.renderRoot.querySelector(t?".first":`[data-id="${n}"] .open`);s?.focus(),s instanceof HTMLInputElement&&s.select()}escape(t){t.key!=="Escape"||nr(t)||(t.stopPropagation(),this.act())}async attempt(t){return this.error=await t.then(()=>"",n=>P(this.strings.notChanged,{reason:_t(n,this.strings)})),!this.error}static{this.styles=[ge,ze,L`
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
    `]}};function cu({updatedAt:r}){let e=new Date().setHours(0,0,0,0)-Date.parse(r);return e<=0?"today":e<=6*lu?"thisWeek":"earlier"}customElements.define("cuecard-threads",Xs);var Mn=class extends V{constructor(){super(...arguments);this.url=".";this.thread="";this.threadParam="";this.page=!1;this.hideThreads=!1;this.heading="";this.suggestions=[];this.strings={};this.headers={};this.token="";this.tools=[];this.renderers={};this.#t=this.#I();this.#n="";this.#o=new Map;this.#a=Pe;this.#c=new On(()=>this.#g());this.#l=!1;this.#p=!1;this.#h=new rr;this.#d=0;this.#u=!1;this.#S=document.title;this.#f=()=>this.#x&&(this.thread=os(this.#x));this.#w=()=>{!this.page||!this.#e||(this.#e.operatorKey=Qs(this.url),this.#s.refresh())};this.#m=()=>this.#e&&void this.#t.recheck(this.#e);this.#E=t=>{this.#b(t),this.#y(!1),this.#k()};this.#j=t=>{this.#o.delete(t),t===this.thread&&this.#b("","replaceState"),this.#$("nav .button")};this.#M=async t=>{let n=this.#A;this.#n&&!this.#i.turns.length&&(this.#o.set("",n).delete(this.#n),this.#b("","replaceState"),this.#_());let s=this.#i.send(t);this.#c.toEnd(),this.requestUpdate(),!await s&&(n.putBack(t),this.#v?.requestUpdate())};this.#L=t=>{Gs(this.url).set(t),this.token=t,t||this.#T(),this.#k()}}static{this.properties={url:{},thread:{},threadParam:{attribute:"thread-param"},page:{type:Boolean,reflect:!0},hideThreads:{type:Boolean,attribute:"hide-threads"},heading:{},suggestions:{type:Array},strings:{type:Object},headers:{attribute:!1},token:{attribute:!1},tools:{attribute:!1},renderers:{attribute:!1}}}#e;#t;#r;#s;#i;#n;#o;#a;#c;#l;#p;#h;#d;#u;#S;#f;#w;#m;connectedCallback(){super.connectedCallback(),addEventListener("popstate",this.#f),addEventListener("hashchange",this.#w),addEventListener("focus",this.#m),this.requestUpdate()}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("popstate",this.#f),removeEventListener("hashchange",this.#w),removeEventListener("focus",this.#m),this.#s?.close(),this.#i?.close(),this.#e=void 0}focus(){this.#v?.focus()}get#x(){return this.threadParam||(this.page?"thread":"")}get#R(){return this.page?this.#e.unauthorized:void 0}get#v(){return this.renderRoot.querySelector("cuecard-composer")}get#A(){return this.#o.has(this.#n)||this.#o.set(this.#n,new sr),this.#o.get(this.#n)}#g(){this.#d||=requestAnimationFrame(()=>{this.#d=0,this.requestUpdate()})}shouldUpdate(){return this.isConnected}willUpdate(t){(t.has("strings")||!this.#e)&&(this.#a={...Pe,...this.strings});let n=!this.#e||t.has("url"),s=n||t.has("token")||t.has("headers");s&&this.#t.tag&&t.has("thread")&&(this.#r=this.#n),n?(this.page&&!this.hasUpdated&&(this.token||=Gs(this.url).get()),this.thread||this.#f(),this.#P()):(this.thread||"")!==this.#n&&this.#_(),s&&this.#t.notice(this.#e)}#P(){let t=this.#t;this.#s?.close(),this.#e=new Mr(this.url,{credentials:()=>this,tag:()=>t.tag,mismatch:()=>t===this.#t&&this.#T()}),this.page&&(this.#e.operatorKey=Qs(this.url)),this.#s=new Kr(this.#e,()=>this.#g()),this.#s.refresh(),this.#_(),this.#g()}#I(){return new Vr({first:()=>this.#e&&this.#P(),same:()=>{this.#r=void 0,this.#i.signedIn(),this.#e&&this.#s.refresh()},other:()=>this.#T(),changed:()=>this.#g()})}#T(){this.#t.close(),this.#t=this.#I(),this.#o.clear(),this.#h=new rr,this.thread===(this.#r??this.thread)&&this.#b("","replaceState"),this.#r=void 0,this.#i.close(),this.#e=void 0,this.requestUpdate()}firstUpdated(){this.#c.watch(this.renderRoot.querySelector(".view")),new ResizeObserver(()=>this.#l&&this.clientWidth>Zs&&this.#y(!1)).observe(this),this.page&&this.#k()}#_(){this.#i?.close(),this.#n=this.thread||"";let t={routes:this.#e,tools:()=>this.tools,changed:()=>this.#g(),stored:()=>{this.#s.remember(n.id),this.isConnected&&this.#s.refresh(),!(n!==this.#i||this.#n)&&(this.#o.set(n.id,this.#A).delete(""),this.#n=n.id,this.#b(n.id))}},n=this.#i=new Wr(t,this.#n||void 0);this.#n&&n.load(),this.#c.toEnd(),this.#O("replaceState")}#b(t,n="pushState"){t!==this.thread&&(this.thread=t,this.#O(n),this.dispatchEvent(new CustomEvent("cuecard-thread",{detail:{thread:t},bubbles:!0,composed:!0})))}#O(t){this.#x&&Fi(this.#x,this.#e.stored&&this.thread||"",t)}#E;#j;#M;#L;#y(t){t!==this.#l&&(this.#l=t,this.requestUpdate(),this.#$(t?"nav .button":"[data-does=menu]"))}async#k(){matchMedia("(pointer: coarse)").matches||await this.#$("cuecard-composer")}async#$(t){await this.updateComplete,await this.#v?.updateComplete,this.renderRoot.querySelector(t)?.focus({preventScroll:!0})}#C(t){t.dataTransfer?.types.includes("Files")&&(t.preventDefault(),this.#p=t.type==="dragover",t.type==="drop"&&this.#v.attach([...t.dataTransfer.files]),this.#g())}get#N(){return this.#t.state==="unconfirmed"?"":this.#s.items.find(({id:n})=>n===this.thread)?.title??this.#i.title}updated(){this.page&&(document.title=this.#N||this.#S);let t=this.renderRoot.querySelector(".sign-in input");t&&!this.#u&&this.#$(".sign-in input"),this.#u=t!==null}render(){let[t,n]=[this.#a,this.#i],{status:s}=this.#s,i=this.#R!==void 0&&s==="failed",o=!this.hideThreads&&s!=="closed"&&!i,a=!n.turns.length&&!n.busy;return h`<div
      data-user=${this.#t.state}
      class=${Kn({frame:!0,drawer:this.#l,unlisted:!o,dropping:this.#p})}
      @dragover=${this.#C}
      @dragleave=${this.#C}
      @drop=${this.#C}
    >
      ${o?Wt(this.#t,this.#q()):m}
      <div
        class=${Kn({main:!0,empty:a})}
        role=${this.page?"main":m}
        ?inert=${o&&this.#l}
      >
        <div class="top">
          <span class="narrow"
            >${o?K("menu",t.showThreads,()=>this.#y(!0)):m}</span
          >
          ${a?m:h`<h1 class="title">${this.#N||t.newThread}</h1>
                  <span class="narrow"
                    >${K("plus",t.newThread,()=>this.#E(""))}</span
                  >`}
        </div>
        ${a?h`<div class="column welcome"><h1>${this.heading||t.heading}</h1></div>`:m}
        <div
          class="view"
          role="region"
          tabindex="0"
          aria-label=${t.conversation}
          @cuecard-answer=${l=>n.answer(l.detail)}
          @cuecard-withdraw=${l=>n.withdraw(l.detail.interruptId)}
        >
          <div class="column">${this.#D()}</div>
        </div>
        ${Wt(this.#t,this.#z())} ${a?this.#B():m}
      </div>
      <span class="sr-only" role="status">${this.#h.about(n,t)}</span>
    </div>`}#q(){let[t,n]=[this.#a,this.#s],s=()=>this.#y(!1);return h`<nav
        aria-label=${t.threads}
        @keydown=${i=>i.key==="Escape"&&s()}
      >
        <div class="top">
          <button class="button" @click=${()=>this.#E("")}>
            ${Ue("plus")}${t.newThread}
          </button>
          <span class="narrow">${K("close",t.hideThreads,s)}</span>
        </div>
        <cuecard-threads
          .threads=${n}
          .items=${n.items}
          .status=${n.status}
          .current=${this.thread}
          .strings=${t}
          .open=${this.#E}
          .deleted=${this.#j}
        ></cuecard-threads>
      </nav>
      <div class="scrim" @click=${s}></div>`}#D(){let{turns:t,branches:n,outgoing:s,phase:i}=this.#i,o=Ci(t.map(({id:l})=>l),n);return h`${ye(t,(l,c)=>`${this.#i.id} ${c}`,l=>this.#U(l,o.get(l.id)))}
    ${s?h`<div class="said outgoing">${Js(s,this.#a)}</div>`:m}
    ${i==="loading"&&!t.length?h`<p class="loading">${D("running")}${this.#a.loading}</p>`:m}`}#U(t,n){let s=this.#i,i=o=>{this.#c.hold(),s.load(n.branches[o])};return h`<cuecard-exchange
      .conversation=${s}
      .turn=${t}
      .revision=${t.revision}
      .busy=${s.busy}
      .last=${t===s.turns.at(-1)}
      .versions=${n?.branches.length??1}
      .version=${n?.shown??0}
      .showVersion=${i}
      .renderers=${this.renderers}
      .strings=${this.#a}
    ></cuecard-exchange>`}#z(){let[t,n]=[this.#a,this.#i],{phase:s,stopping:i,open:o}=n,a=o.length?"waiting":"ready",l=s==="idle"?a:s==="loading"?s:i?"stopping":"running",c=this.#s.status==="closed"&&this.#x&&t.threadsUnlisted,u=this.#e.stored?c:t.threadsClosed,d=this.#R,{state:g,error:f}=this.#t,x=g==="unconfirmed"?Ca(f,t):Ra(n,t),y=h`<button class="sign-out" @click=${()=>this.#L("")}>
      ${t.signOut}
    </button>`;return h`<div class="column dock">
      <button
        class="button latest"
        ?hidden=${this.#c.following}
        @click=${()=>this.#c.toEnd()}
      >
        ${Ue("down")}${t.latest}
      </button>
      ${d===void 0?x:Pa(d,t,this.#L)}
      <cuecard-composer
        .draft=${this.#A}
        .strings=${t}
        .mode=${l}
        .send=${this.#M}
        .stop=${()=>n.stop()}
      ></cuecard-composer>
      ${u?h`<p class="hint">${u}</p>`:m}
      ${this.page&&this.token?h`<p class="hint">${y}</p>`:m}
    </div>`}#B(){let t=n=>{this.#M(n),this.#k()};return h`<ul class="column suggestions" aria-label=${this.#a.suggestions}>
      ${(Array.isArray(this.suggestions)?this.suggestions:[]).map(n=>h`<li>
            <button @click=${()=>t(n)}>${n}${Ue("arrow")}</button>
          </li>`)}
    </ul>`}static{this.styles=[ge,ze,Ks,Ea,Ia]}};customElements.define("cuecard-chat",Mn);var Ln=class extends V{constructor(){super(...arguments);this.cards=new Se;this.read={count:0};this.claimed=new WeakSet;this.sending=!1}static{this.styles=L`
    :host {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 24px;
      align-content: start;
    }
    :host([hidden]) {
      display: none;
    }
  `}static{this.properties={events:{attribute:!1,hasChanged:()=>!0},agent:{attribute:!1},renderers:{attribute:!1},strings:{attribute:!1},hideText:{attribute:"hide-text",type:Boolean}}}get turns(){return this.cards.turns}feed(t){this.cards.feed(t),t.type==="RUN_STARTED"&&(this.sending=!1),this.requestUpdate()}connectedCallback(){super.connectedCallback(),this.hasUpdated&&this.subscribe()}disconnectedCallback(){super.disconnectedCallback(),this.subscription?.unsubscribe()}willUpdate(t){if(t.has("agent")&&(t.get("agent")&&this.reset(),this.subscribe()),t.has("events")){let n=this.events??[];n[this.read.count-1]!==this.read.last&&this.reset();for(let s of n.slice(this.read.count))this.cards.feed(s);this.read={count:n.length,last:n.at(-1)}}}reset(){this.cards=new Se,this.read={count:0},this.sending=!1}subscribe(){this.subscription?.unsubscribe(),this.subscription=this.agent?.subscribe({onEvent:({event:t})=>this.feed(t)})}async onAnswer(t){let n=t.currentTarget;await new Promise(o=>setTimeout(o)),t.defaultPrevented&&this.claimed.add(t.detail);let s=this.turns.at(-1),i=n.answers.filter(o=>!this.claimed.has(o));!this.agent||this.sending||n.turn!==s||!i.length||i.length<s.interrupts.length||(this.setSending(!0),await this.agent.runAgent({resume:i}).finally(()=>this.setSending(!1)))}setSending(t){this.sending=t,this.requestUpdate()}render(){let{renderers:t,strings:n,hideText:s,sending:i}=this,o=a=>h`<cuecard-turn
        .turn=${a}
        .renderers=${t}
        .strings=${n}
        .hideText=${s}
        .sending=${i}
        @cuecard-answer=${this.onAnswer}
      ></cuecard-turn>`;return ye(this.turns,a=>a.id,a=>De([a,a.revision,t,n,s,i],()=>o(a)))}};customElements.define("cuecard-cards",Ln);export{ae as Card,Se as Cards,Re as PostedMessage,nt as Text,qe as ToolCall,$e as Turn,zi as fold};
